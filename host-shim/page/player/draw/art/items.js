/**
 * Weapons point up, with the grip near the bottom. The bow shoots to the right.
 * @type {Record<string, string>}
 */
export const ITEMS = {
  sword: `
    ..w..
    .wsS.
    .wsS.
    .wsS.
    .wsS.
    .wsS.
    .wsS.
    .wsS.
    yyyYY
    ..O..
    ..O..
    ..y..`,
  bow: `
    oo...
    b.oo.
    b..o.
    b..oO
    b...o
    b...y
    b...y
    b...o
    b..oO
    b..o.
    b.oO.
    OO...`,
  staff: `
    ..f..
    .fyf.
    ofwfo
    oryrO
    .ooO.
    ..o..
    ..o..
    ..y..
    ..o..
    ..o..
    ..O..
    ..o..
    ..O..
    ..O..`,
  wand: `
    ..c..
    .cwc.
    cwwwC
    .cwC.
    ..C..
    ..p..
    ..P..
    ..p..
    ..P..
    ..y..`,
  shield: `
    ssssssss
    sCCyyCCS
    sCCyyCCS
    syyyyyyS
    sCCyYCCS
    sCCyYCCS
    .sCyYCS.
    ..sCCS..
    ...SS...`,
  armour: `
    .ss....ss.
    swsS..SssS
    sssssssssS
    SS.wssSS.d
    ..swssSS..
    ..ssssSS..
    ..OOyyOO..
    ..sSsSSd..
    ..sS..Sd..`,
  potion: `
    ...oo...
    ..ssss..
    ...sS...
    ..s..S..
    .srrrrS.
    srwrrrrS
    srwrrrRS
    srrrrRRS
    .sRRRRS.
    ..SSSS..`,
  key: `
    .yyy.
    yw..Y
    y...Y
    .yyY.
    ..y..
    ..y..
    ..yyY
    ..y..
    ..yYY`,
  coin: `
    ..yyyy..
    .ywwyyY.
    ywyYYyyY
    ywyYyyyY
    yyyYyyyY
    yyyYYyyY
    .yyyyyY.
    ..YYYY..`,
  gem: `
    ..ppppp..
    .pwwpppP.
    pwppppPPP
    PPPwpPPPP
    .PppppPP.
    ..PppPP..
    ...PpP...
    ....P....`,
};

/**
 * What stands in for an unknown look, by the item's class.
 * @type {Record<string, string>}
 */
export const ITEM_BY_CLASS = {
  weapon: "sword",
  armour: "armour",
  potion: "potion",
  key: "key",
};

/**
 * Projectiles fly to the right.
 * @type {Record<string, string>}
 */
export const PROJECTILES = {
  arrow: `
    ww......s.
    .wooooooww
    ww......s.`,
  fire: `
    ...rfff.
    r.rffyyf
    .rffywwf
    r.rffyyf
    ...rfff.`,
  bolt: `
    ....Ccc.
    CC.cwwwc
    ....Ccc.`,
};
