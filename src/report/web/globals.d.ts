/** The chart library, which the page loads first. */
declare const Dygraph: new (element: Element, rows: unknown[][], options: object) => unknown;
