// Messages that a plugin adds to a session's history.
import { randomUUID } from 'node:crypto'
import { eventsOf } from './log.js'
import { type Message, type Session, textBlock, textOf } from './types.js'

// Later releases refuse the bare kind `plugin`.
const SOURCE = 'plugin:dsh-raven-research'

/** `summary` labels the message in the UI, and tells it from the plugin's other notices. */
export function notice(summary: string, text: string): Message {
  return { ...userMessage(text), source: { kind: SOURCE, form: 'notice', summary } }
}

export function userMessage(text: string): Message {
  return { id: randomUUID(), role: 'user', content: [textBlock(text)], source: { kind: SOURCE } }
}

/** The text of the latest notice with this summary, unless compaction has taken it from the model. */
export function standingNotice(session: Session, summary: string): string | undefined {
  const latest = eventsOf(session).findLast(({ type, data }) => {
    const source = type === 'user/message' ? (data as Message).source : undefined
    return source?.kind === SOURCE && source.summary === summary
  })
  if (!latest || session.surface?.nodes.includes(latest.seq) === false) return undefined
  return textOf((latest.data as Message).content)
}
