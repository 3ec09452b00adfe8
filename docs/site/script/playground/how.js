// How each built-in game goes, for someone who has never met it.

/** @type {Record<string, string>} */
export const HOW = {
  TIC_TAC_TOE: "Click a free space. The first to fill a row, a column or a diagonal wins.",
  CONNECT_FOUR: "Click a column to drop a piece. Four in a line win.",
  NIM: "Click an object, to take it and all to its right.",
  KALAH:
    "Click a pit on your side, to sow its seeds anticlockwise, toward your store. " +
    "If the last lands in your store, you go again. If it lands in an empty pit of yours, " +
    "it captures any seeds opposite.",
  REVERSI:
    "Click a cell that traps a line of the other side's discs, to flip them. The most discs win.",
  SHUT_THE_BOX: "Click tiles that add up to the roll, lowest first. Shut them all to win.",
};
