import type { ReactNode } from 'react'
import { Icon, type Tone } from '../parts.js'

export function QuietLine({ text, isRunning = false }: { text: ReactNode; isRunning?: boolean }) {
  return (
    <div className="raven raven-line" aria-busy={isRunning}>
      <Icon name="feather" />
      <span className="raven-line-name">Raven</span> <span className="raven-line-text">{text}</span>
    </div>
  )
}

export function Card(props: { title: string; summary: string; tone: Tone; children: ReactNode }) {
  return (
    <section className="raven raven-card" aria-label={props.title}>
      <header data-tone={props.tone}>
        <Icon name="feather" />
        <strong>{props.title}</strong> <span dir="auto">{props.summary}</span>
      </header>
      {props.children}
    </section>
  )
}

/** A row like a disclosure's, with nothing to open. */
export function Fact({ title, gist }: { title: string; gist: string }) {
  return (
    <div className="raven-disclosure">
      <p>
        <span className="raven-disclosure-title">{title}</span> <span className="raven-gist">{gist}</span>
      </p>
    </div>
  )
}
