/** The shape of an English area, with any words in it. */
export type Translation<English> = English extends string
  ? string
  : English extends (...values: infer Values) => infer Result
    ? (...values: Values) => Translation<Result>
    : { [Key in keyof English]: Translation<English[Key]> };
