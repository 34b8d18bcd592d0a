/** The folder of a cell, within its matrix's. */
export const cellName = (index: number): string => `cell-${index + 1}`;
