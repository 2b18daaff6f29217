export const EXIT = { done: 0, violated: 1, badInput: 2, incomplete: 3 } as const;
