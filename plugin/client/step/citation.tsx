// A citation's number, and the passage that it reveals.
import { createContext, type KeyboardEvent, useContext, useLayoutEffect, useRef, useState } from 'react'
import type { CheckStatus, SourceView } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Badge, Icon, isOpenable, Link, type Tone } from '../parts.js'
import { marksOf, type SourceIndex } from './marks.js'

export const SourcesContext = createContext<SourceIndex>(new Map())

const TONES: Record<CheckStatus, Tone> = { reachable: 'good', failed: 'bad', unavailable: 'warn', unchecked: 'plain' }

export function Status({ status }: { status: CheckStatus }) {
  return <Badge tone={TONES[status]}>{useCopy().sources.status[status]}</Badge>
}

export function Citations({ citation }: { citation: string }) {
  const marks = marksOf(citation, useContext(SourcesContext))
  return marks.map((mark, at) => (typeof mark === 'string' ? mark : <Citation key={at} source={mark} />))
}

export function Citation({ source }: { source: SourceView }) {
  const label = useCopy().sources.citation(source.number, source.title)
  const [isOpen, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  const panel = useRef<HTMLSpanElement>(null)

  useLayoutEffect(() => {
    if (!isOpen) return
    const leftOf = (element?: Element | null) => element?.getBoundingClientRect().left ?? 0
    const left = leftOf(button.current) - leftOf(panel.current?.offsetParent)
    panel.current?.style.setProperty('--raven-citation-left', `${left}px`)
    panel.current?.scrollIntoView({ block: 'nearest' })
    const listening = new AbortController()
    const closeIfElsewhere = ({ target }: Event) => {
      if (![button, panel].some(({ current }) => current?.contains(target as Node))) setOpen(false)
    }
    for (const type of ['pointerdown', 'focusin']) document.addEventListener(type, closeIfElsewhere, listening)
    return () => listening.abort()
  }, [isOpen])

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isOpen) return
    event.stopPropagation()
    setOpen(false)
    button.current?.focus()
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        className="raven-citation"
        data-status={source.status}
        aria-label={label}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        onKeyDown={closeOnEscape}
      >
        {/* Unseen brackets, so that a copied sentence does not gain a figure. */}
        <span>[</span>
        {source.number}
        <span>]</span>
      </button>
      {isOpen && (
        <span
          ref={panel}
          className="raven-popover"
          role="dialog"
          aria-label={label}
          tabIndex={-1}
          onKeyDown={closeOnEscape}
        >
          <SourceTitle source={source} />
          <Passage source={source} />
        </span>
      )}
    </>
  )
}

/** A title is the model's word, so the host that a link really leads to is shown beside it. */
export function SourceTitle({ source: { title, link } }: { source: { title: string; link: string } }) {
  const place = isOpenable(link) && URL.canParse(link) ? new URL(link).host : link
  return (
    <span className="raven-source-title">
      <strong dir="auto">{title}</strong> <span>{place}</span>
    </span>
  )
}

export function Passage({ source }: { source: SourceView }) {
  return (
    <>
      <span className="raven-quote" dir="auto">
        {source.passage}
      </span>
      <span className="raven-source-facts">
        <Status status={source.status} /> <span dir="auto">{source.locator}</span> <OpenLink link={source.link} />
      </span>
    </>
  )
}

export function OpenLink({ link }: { link: string }) {
  const { sources } = useCopy()
  if (!isOpenable(link)) return null
  return (
    <Link href={link}>
      {link.includes(':~:text=') ? sources.open : sources.openPage}
      <Icon name="outward" />
    </Link>
  )
}
