// An Artifact as a tree of blocks. Raw HTML is never parsed, so it stays text.
import MarkdownIt, { type StateInline, type Token } from 'markdown-it'
import footnotes from 'markdown-it-footnote'
import type { ProseFormat } from '../../../index.js'
import { RENDERED_CITATION } from './marks.js'

export interface Node {
  /** A markdown-it token type, without `_open`. */
  type: string
  token?: Token
  text: string
  children: Node[]
  /** The first line, and the one after the last. */
  lines?: [number, number]
}

const citationHere = new RegExp(RENDERED_CITATION, 'y')

function citation(state: StateInline, silent: boolean): boolean {
  citationHere.lastIndex = state.pos
  const [text] = citationHere.exec(state.src) ?? []
  if (!text || state.pos + text.length > state.posMax) return false
  if (!silent) state.push('citation', '', 0).content = text
  state.pos += text.length
  return true
}

const parser = new MarkdownIt({ html: false }).use(footnotes)
parser.inline.ruler.before('link', 'citation', citation)
// The engine knows no `^[inline]` notes, and a note that nothing refers to must still be shown.
parser.disable(['footnote_inline', 'footnote_tail'])
// `Link` judges every address, and keeps the label of one that it refuses.
parser.validateLink = () => true

/** Deeper emphasis than this is flattened, since React renders by recursion. Blocks are bounded by the parser. */
const MAX_DEPTH = 100

function tree(tokens: Token[]): Node[] {
  const open: Node[][] = [[]]
  for (const token of tokens) {
    const siblings = open.at(-1) ?? []
    if (token.nesting < 0) {
      open.pop()
      continue
    }
    const node = {
      type: token.type.replace(/_open$/, ''),
      token,
      text: token.content,
      children: tree(token.children ?? []),
      lines: token.map ?? undefined,
    }
    siblings.push(node)
    if (token.nesting > 0) open.push(open.length < MAX_DEPTH ? node.children : siblings)
  }
  return open[0] ?? []
}

function plainParagraphs(text: string): Node[] {
  let line = 0
  return text.split(/(?<=\n\n)(?!\n)/).map((paragraph) => {
    const parts = paragraph.trimEnd().split(new RegExp(`(${RENDERED_CITATION})`))
    const first = line
    line += paragraph.split('\n').length - 1
    return {
      type: 'plain',
      text: '',
      children: parts.map((part, at) => ({ type: at % 2 ? 'citation' : 'text', text: part, children: [] })),
      lines: [first, first + paragraph.trimEnd().split('\n').length],
    }
  })
}

export function blocksOf(text: string, format: ProseFormat): Node[] {
  return format === 'plain' ? plainParagraphs(text) : tree(parser.parse(text, {}))
}

export function textOf({ text, children }: Node): string {
  return children.length > 0 ? children.map(textOf).join('') : text
}
