/** The build makes one script of the file and what it imports, and gives its text. */
declare module '*?raw' {
  const source: string;
  export default source;
}
