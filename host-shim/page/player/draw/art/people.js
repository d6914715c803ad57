// Those who can be talked to. They wear long clothes, so that nobody takes one for a player.

export const PEOPLE = [
  `..bbbbbb..
   .bbbbbbbb.
   .bnnnnnnn.
   .bnnknnkn.
   .Bnnknnkn.
   ..Nbbbbbb.
   ..Tbbbbb..
   .TtttbbtT.
   .ntttttTn.
   ..tttttT..
   ..tttttT..`,
  `.hh.hhhh..
   hhhhhhhhh.
   .hhhnnnnh.
   .hhnknnkn.
   .hhnknnkn.
   ..hNnnnnn.
   ..TuuuuT..
   .TttwwwtT.
   .nttwwwTn.
   ..ttwwwT..
   .tttwwwTT.`,
  `...yyyy...
   YyyyyyyyyY
   .hhnnnnnh.
   .hnnknnkn.
   .hnnknnkn.
   ..NnnhhhN.
   ..TuOuOT..
   .TttOOOtT.
   .nttOOOTn.
   ..ttOOOT..
   ..ttOOOT..`,
];

/** Standing, and the two strides of a walk. */
export const HEMS = [
  `.TTTTTTTT.
   ..OO..OO..`,
  `.TTTTTTTT.
   .OO.....O.`,
  `.TTTTTTTT.
   ....OOO...`,
];
