/** The bundler loads a stylesheet as text. */
declare module '*.css' {
  const text: string
  export default text
}

declare module 'markdown-it-footnote' {
  export default function footnotes(parser: unknown): void
}
