/**
 * A body over each of its sets of legs: standing first, then the strides of a walk.
 * @typedef {{ body: string, legs: string[], holds?: string, blood: string }} Creature
 */

const BONE_LEGS = [
  `..b...b...
   ..B...B...
   ..bb..bb..`,
  `..b...bb..
   bB......B.
   b.......bb`,
  `...b.b....
   ...BB.....
   ...bbbb...`,
];

/** @type {Record<string, Creature>} */
export const CREATURES = {
  rat: {
    body: `
      .........ii....
      i...mmmm.iim...
      i..mmmmmmmmmm..
      i.mmmmmmmmmrmm.
      .iMmmmmmmmmmmmi
      ..MMmmmmMMMMw..
      ...MMMMMMM.....`,
    legs: ["...ii...ii.....", "..ii......ii...", ".....iiii......"],
    blood: "R",
  },
  skeleton: {
    body: `
      ..bbbbbb..
      .bwwbbbbb.
      .bbbbbbbb.
      .Bbkkbbkk.
      .Bbkrbbkr.
      ..Bbbbkbb.
      ...bkbkb..
      .BbbbbbbB.
      b.kkBkk..b
      b.bbbbbb.b
      ...BBBB...`,
    legs: BONE_LEGS,
    holds: "sword",
    blood: "b",
  },
  archer: {
    body: `
      G..GGGG...
      GGGggggG..
      .GggGGGGG.
      .GgGbbbbbG
      .GGbkkbkkG
      wGGbkybkyG
      oGGGbbbbG.
      oOGGGbkbG.
      .OGggGGGGb
      .GGgGOOGG.
      .G.GG.G.G.`,
    legs: BONE_LEGS,
    holds: "bow",
    blood: "b",
  },
  bomber: {
    body: `
      .......yf...
      ......o.y...
      .....SS.....
      ...dddddd...
      ..dSsddddd..
      .dSsddddddd.
      .dSdffddddf.
      .dddfyfddfy.
      .Dddddddddd.
      .DDddfrfrfd.
      ..DDDdrfrD..
      ...DDDDDD...`,
    legs: ["...rr..rr...", "..rr.....rr.", ".....rrr...."],
    blood: "f",
  },
  warden: {
    body: `
      ...b................b...
      ..bb......f..f......bb..
      ..bB....f.ff.ff.f...Bb..
      ..bbB...yfyyfyyfy..Bbb..
      ...bbB..YyYyyYyYY.Bbb...
      ....bbBddddddddddBbb....
      .....BBdSSddddddddB.....
      .......dSdddddddddd.....
      .......ddkkkkdkkkkd.....
      .......ddkfyykkfyyd.....
      ..s....Dddkkkkkkkdd..s..
      ..Ss...DDdddkdkdddD.sS..
      .dSSSdRRDDddkdkddDRdSSd.
      dSssSSdRRDDDDDDDDRdSssSd
      dSSSSSddddddddddddSSSSSd
      DdddddDdSSddffdddDdddddD
      .DDDDDRdSddfyyfddRDDDDD.
      .RdddRRddddfyyfddRRdddR.
      .RdSdRRDddddffdddRRdSdR.
      .RSSSRRDDddddddDDRRSSSR.
      .RSSSRRYYYYyyYYYYRRSSSR.
      rRRRRRRDddRrrRddDRRRRRRr
      rRRRRRRdddRrrRdddRRRRRRr`,
    legs: [
      `rRrRRRRdSd.rr.dSdRRRRrRr
       r..rR.Dddd.r..dddD.Rr..r
       ......DdSSS...dSSSS.....`,
      `rRrRRRRdSd.rr.dSdRRRRrRr
       .r.rR.Dddd..r.dSSSSRr.r.
       ......DdSSS.............`,
      `rRrRRRRdSd.rr.dSdRRRRrRr
       r.r.R.DdSSSr..dddD.R.r.r
       ..............dSSSS.....`,
    ],
    blood: "f",
  },
  golem: {
    body: `
      ......gGgB........
      .....gbbbbbB......
      .....BbBBBBBB.....
      .....BBkckkck.....
      .gGg.MBBBBBBB.bbg.
      gbbbBMMMMMMMMBbbbB
      bbBBBBbbbBBBBBBBBB
      BBBBMBbBBccBBMBBBM
      MBBM.BBBcCCcB.MBBM
      .MM..BBBBccBB..MM.
      bBBB.MBBBBBBM.bBBB
      BBBB.MMBgBBMM.BBBB
      MBBM..MMGMMM..MBBM`,
    legs: [
      `.....BBM..BBM.....
       ....MBBB..MBBB....`,
      `.....BBM..MBBB....
       ....MBBB..........`,
      `....MBBB..BBM.....
       ..........MBBB....`,
    ],
    blood: "B",
  },
  turret: {
    body: `
      ....yyyy......
      ..yywyyyYY...s
      .yyyyYYYYSssss
      .yyYYccYYSSSSS
      .YYYYCcYYddddS
      .YYYYYYYYY...d
      ..OOOOOOOO....
      ....dSSd......
      ...ooOOoo.....`,
    legs: [
      `..oO.OO.Oo....
       .oO..OO..Oo...`,
    ],
    blood: "Y",
  },
};

/**
 * For a look that a creator made up.
 * @type {Creature}
 */
export const SLIME = {
  body: `
    ....uuuu....
    ..uuwuuutt..
    .uwuttttttt.
    .uuttwktwkt.
    tutttkktkktt
    tttttttttttt
    TttttTkkkTtT`,
  legs: [".TTTTTTTTTT.", "TTTTTTTTTTTT", "..TTTTTTTT.."],
  blood: "g",
};
