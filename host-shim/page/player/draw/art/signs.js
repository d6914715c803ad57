// One sign for each kind of ability and effect. Each has an outline of its own, so that none is
// told from another by colour alone. See palette.js for the letters.

/** @type {Record<string, string>} */
export const SIGNS = {
  attack: `
    .......ww
    ......wsS
    .....wsS.
    .y..wsS..
    .yywsS...
    ..yyS....
    .oOyy....
    oO..yy...
    O........`,
  heal: `
    ...wgg...
    ...ggG...
    ...ggG...
    wgggggggg
    ggggggggG
    gGGggGGGG
    ...ggG...
    ...ggG...
    ...gGG...`,
  shield: `
    wwwwwssss
    wcccwCCCs
    wcccwCCCs
    wcccwCCCs
    wcccwCCCs
    .wccwCCs.
    .wccwCCs.
    ..wcwCs..
    ...wss...`,
  taunt: `
    ..rr.rr..
    ..rr.rr..
    rrr...rrr
    rr.....rr
    .........
    rr.....rr
    rrr...rrr
    ..rr.rr..
    ..rr.rr..`,
  dash: `
    ww..ww...
    .ww..ww..
    ..ww..ww.
    ...cc..cc
    ...cc..cc
    ..cc..cc.
    .CC..CC..
    CC..CC...`,
  slow: `
    sssssssss
    .pwpppPP.
    ..ppppP..
    ...ppP...
    ....p....
    ...s.s...
    ..s.p.s..
    .spppppS.
    sssssssss`,
  stun: `
    ....w....
    ....y....
    ...yyy...
    wyyyyyyyY
    .yyyyyyY.
    ..yyyyY..
    ..yyyyY..
    .yyY.yyY.
    .yY...yY.`,
  burn: `
    ....f....
    ...ff....
    ...fff.r.
    .r.fffff.
    .fffyfff.
    rffyyyffr
    rfyywyyfr
    .fywwwyf.
    ..fywyf..`,
  push: `
    s....b...
    s....bb..
    s....bbb.
    s.bbbbbbb
    s.bbbbbbB
    s....bbB.
    s....bB..
    s....B...`,
};
