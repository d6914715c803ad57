// Sprites face right, and get their outline when they are baked. See palette.js for the letters.

export const HEADS = [
  `..tttt....
   .tuuuttt..
   tuutttttt.
   tutTTTTTTt
   ttTnnnnnnT
   ttTnnknnkT
   TtTnnknnkT
   .TTNnnnnT.`,
  `.ttuu.....
   tT.tsss...
   ..swssss..
   .swssssss.
   .SSSSSSSS.
   .SSnnknnk.
   .SSnnknnk.
   .dSSNnnnS.`,
  `..ttt.....
   .T.tut....
   ...tutt...
   ..tyyyyt..
   Tttuuttttt
   .hhnnknnk.
   .hhnnknnk.
   .hhNnnnnn.`,
  `...h.hh...
   .hhhhhhhh.
   hhhhhhhhhh
   utttuutttt
   Thhnnnnnh.
   .hNnnknnk.
   .hNnnknnk.
   ..NNnnnnn.`,
];

export const TORSO = `
  ..TuuuuT..
  .TtttttTT.
  .nOOOyOOn.
  ..TttttT..`;

/** Standing, and the two strides of a walk. */
export const LEGS = [
  `..dd..dd..
   ..OOO.OOO.`,
  `.Odd...dOO
   .OO.......`,
  `...dddd...
   ...OOOOO..`,
];
