// The Artifact's text. It is built from elements, never from HTML.
import { createElement, Fragment, memo, type ReactNode, useMemo, useState } from 'react'
import type { LineChange, PublicationView } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Link } from '../parts.js'
import { Citations } from './citation.js'
import { blocksOf, type Node, textOf } from './parse.js'

/** A longer text shows only its opening until asked, or a session's Checkpoints would bury the conversation. */
const FOLD_BEYOND_CHARS = 6000
const OPENING_CHARS = 3000

const TASK_BOX = /^\[([ xX])\] /
/** Scripts that put no space between sentences, and so need none where a line was broken. */
const UNSPACED_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]$/u

export function Artifact({ view }: { view: PublicationView }) {
  const copy = useCopy()
  const [isWhole, setWhole] = useState(false)
  const blocks = useMemo(() => blocksOf(view.markdown, view.format), [view])
  const opening = useMemo(() => openingOf(blocks, view.markdown), [blocks, view])
  return (
    <>
      <div className="raven-prose">
        {(isWhole ? blocks : opening).map((block, at) => (
          <Block key={at} block={block} isChanged={touches(view.changes ?? [], block)} />
        ))}
      </div>
      {opening.length < blocks.length && (
        <button type="button" className="raven-more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? copy.showLess : copy.showAll}
        </button>
      )}
    </>
  )
}

function openingOf(blocks: Node[], text: string): Node[] {
  if (text.length <= FOLD_BEYOND_CHARS) return blocks
  const lastLine = text.slice(0, OPENING_CHARS).split('\n').length
  const end = blocks.findIndex(({ lines }) => lines && lines[0] >= lastLine)
  return end > 0 ? blocks.slice(0, end) : blocks
}

function touches(changes: LineChange[], { lines }: Node): boolean {
  return !!lines && changes.some(({ line, added }) => added > 0 && line < lines[1] && line + added > lines[0])
}

const Block = memo(({ block, isChanged }: { block: Node; isChanged: boolean }) => (
  <div className="raven-block" data-changed={isChanged || undefined} dir="auto">
    {rendered([block])}
  </div>
))

function rendered(nodes: Node[]): ReactNode[] {
  return nodes.map((node, at) => <Fragment key={at}>{element(node, nodes[at - 1])}</Fragment>)
}

function element(node: Node, previous: Node | undefined): ReactNode {
  const { type, token, text } = node
  const attribute = (name: string) => String(token?.attrGet(name) ?? '')
  switch (type) {
    case 'text':
      return text
    case 'softbreak':
      return previous && UNSPACED_END.test(textOf(previous).slice(-2)) ? '' : ' '
    case 'citation':
      return <Citations citation={text} />
    case 'link':
      return <Link href={attribute('href')}>{rendered(node.children)}</Link>
    case 'image':
      return <ImageLink href={attribute('src')} description={textOf(node)} />
    case 'code_inline':
      return <code>{text}</code>
    case 'fence':
    case 'code_block':
      return <pre>{text}</pre>
    case 'hardbreak':
      return <br />
    case 'hr':
      return <hr />
    case 'plain':
      return <p className="raven-plain">{rendered(node.children)}</p>
    case 'ordered_list':
      return <ol start={Number(attribute('start') || 1)}>{rendered(node.children)}</ol>
    case 'list_item':
      return <li>{rendered(node.children.map((child, at) => (at === 0 ? withTaskBox(child) : child)))}</li>
    case 'table':
      return (
        <div className="raven-table">
          <table>{rendered(node.children)}</table>
        </div>
      )
    case 'th':
    case 'td':
      return createElement(type, { 'data-align': attribute('style').split(':')[1] }, rendered(node.children))
    case 'footnote_ref':
      return <sup>{String(token?.meta?.label)}</sup>
    case 'footnote_reference':
      return (
        <div className="raven-footnote">
          <sup>{String(token?.meta?.label)}</sup>
          <div>{rendered(node.children)}</div>
        </div>
      )
    default:
      // The tag is one of the parser's own: p, h1 to h6, ul, blockquote, em, strong, s, and the parts of a table.
      return token?.tag && !token.hidden
        ? createElement(token.tag, null, rendered(node.children))
        : rendered(node.children)
  }
}

function withTaskBox(node: Node): Node {
  if (node.type === 'text') {
    return { ...node, text: node.text.replace(TASK_BOX, (_, mark) => (mark === ' ' ? '☐ ' : '☑ ')) }
  }
  const [first, ...rest] = node.children
  return first && ['paragraph', 'inline'].includes(node.type)
    ? { ...node, children: [withTaskBox(first), ...rest] }
    : node
}

/** Loading an image would tell its host what is being read, so it is offered as a link. */
function ImageLink({ href, description }: { href: string; description: string }) {
  return <Link href={href}>[{[useCopy().image, description].filter(Boolean).join(': ')}]</Link>
}
