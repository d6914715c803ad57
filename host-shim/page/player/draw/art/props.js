export const CHEST = `
  .oooooooooooo.
  oYoooooooooYoO
  oYOOOOOOOOOYOO
  oYoooooooooYoO
  YYYYYyyyyYYYYY
  OYOOOykkyOOYOO
  oYoooyykyooYoO
  oYooooooooOYOO
  OYOOOOOOOOOYOO`;

export const OPEN_CHEST = `
  .OOOOOOOOOOOO.
  OYOOOOOOOOOYOO
  OYDDDDDDDDDYOO
  ODkkkkkkkkkkDO
  OkkkkkkkkkkkkO
  YYYYYyyyyYYYYY
  OYOOOOyyOOOYOO
  oYoooooooooYoO
  oYooooooooOYOO
  OYOOOOOOOOOYOO`;

export const LOCK = `
  .sss.
  s...S
  yyyyY
  yykyY
  yykyY
  YYYYY`;

export const STAIRS = `
  ssssssssssssss
  SkkkkkkkkkkkkS
  SkkkkkkkkkkkkS
  SkkDDDDDDDDkkS
  SkkkkkkkkkkkkS
  SkDddddddddDkS
  SkDDDDDDDDDDkS
  SkkkkkkkkkkkkS
  SdSSSSSSSSSSdS
  SddddddddddddS
  SDDDDDDDDDDDDS
  SssssssssssssS
  SSSSSSSSSSSSSS`;

export const GRATE = `
  .r..r..r..r.
  RrRRrRRrRRrR
  .r..r..r..r.
  .r..r..r..r.
  .r..r..r..r.
  .r..r..r..r.
  .r..r..r..r.
  RrRRrRRrRRrR
  .r..r..r..r.`;

export const SCONCE = `
  SssS
  .oO.
  .oO.
  dSSd
  .O..`;

export const BRAZIER = `
  sSSSSSSd
  .SddddD.
  ..dddD..
  ...dD...
  ...dD...
  .ddDDDD.`;

export const FLAMES = [
  `..f...
   ..ff..
   .ffff.
   .fyyf.
   ffywyf
   .fwwf.`,
  `...f..
   .f.f..
   .ffff.
   ffyyf.
   fywyff
   .fwwf.`,
  `.r....
   ...ff.
   ..fff.
   .ffyff
   .fywyf
   .fwwf.`,
];

/** A closed door in a wall that runs east to west, and in one that runs north to south. */
export const DOORS = {
  across: `
    SssssssssssssssS
    SSSdkkkkkkkkdSSS
    SdkoooOooOoookdS
    SkoooOoooOooookS
    dkoooOoooOooookd
    SkddSddddddSddkS
    SkoooOoooOooookS
    dkoooOoooOooookd
    SkoooOoooOoyyokS
    SkoooOoooOoYYokS
    dkoooOoooOooookd
    SkddSddddddSddkS
    SkoooOoooOooookS
    dkOooOooOOooOOkd
    SkOOOOOOOOOOOOkS
    dkkkkkkkkkkkkkkd`,
  along: `
    ....kSssssSk....
    ....kddddddk....
    .....kooOOk.....
    .....kooOOk.....
    .....kSSddk.....
    .....kooOOk.....
    .....kooOOk.....
    ....ykooOOky....
    ....YkooOOkY....
    .....kooOOk.....
    .....kooOOk.....
    .....kSSddk.....
    .....kooOOk.....
    .....kooOOk.....
    ....kSssssSk....
    ....kddddddk....`,
};

export const OPEN_DOORS = {
  across: `
    SssssssssssssssS
    SSSdkkkkkkkkdSSS
    Sdko........kkdS
    SkoOk.........kS
    dkoOk.........kd
    SkSdk.........kS
    SkoOk.........kS
    dkoOk.........kd
    SkoOk.........kS
    SkoOk.........kS
    dkoOk.........kd
    SkSdk.........kS
    SkoOk.........kS
    dkOk..........kd
    Skk...........kS
    dk............kd`,
  along: `
    ....kSssssSkkkkk
    ....kddddddooSoo
    .....kkkkkkOOdOO
    ...........kkkkk
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    .....kkkkkk.....
    ....kSssssSk....
    ....kddddddk....`,
};

/** Scattered thinly over floors. "t" is the level's growth, and "u" and "T" its stone. */
export const LITTER = [
  `..t...t.
   t.t..tt.
   .tt.t.t.`,
  `T.....
   .TT...
   ...T.T
   ...TT.
   ..T...`,
  `.uu....
   uuuT.u.
   .TT..TT`,
  `.tt..
   tttt.
   .t.tt`,
  `B....B
   .BBBB.
   B....B`,
  `...T..
   TTT...
   ...TT.
   .....T`,
];

export const BANNER = `
  OooooooO
  .RrrrrR.
  .RryrrR.
  .RryyrR.
  .RyyyyR.
  .RryyrR.
  .RrrrrR.
  .Rr..rR.
  .R....R.`;

/**
 * The things that a script makes work, by look.
 * @type {Record<string, string>}
 */
export const PROPS = {
  sign: `
    oooooooooooO
    oOOOoOOOOOoO
    oooooooooooO
    oOOOOOoOOooO
    oooooooooooO
    OOOOOOOOOOOO
    .....oO.....
    .....oO.....
    .....oO.....`,
  lever: `
    .......rr.
    .......rR.
    ......s...
    ......S...
    .....s....
    .....S....
    ..dSSSSd..
    .dddddddd.
    DDDDDDDDDD`,
  chest: CHEST,
};
