/** The scene files of examples/levels, in the order of their names. The build provides it. */
declare module 'gallery' {
  const scenes: { title: string; about: string }[];
  export default scenes;
}

declare module '*.css' {
  const text: string;
  export default text;
}
