// Finds Raven's records in a session log. The engine reads and judges them.
import type { LoggedResult } from '../../index.js'
import { eventsOf, type LoggedCall, successfulCalls, wasSpilled } from '../harness/log.js'
import type { Session } from '../harness/types.js'

const KIND = 'dsh-raven-research/task-state'
const OPENING = `<!-- ${KIND} `
/** Reaches past the message to the status line. */
const HEADING_CHARS = 4000

export function loggedResults(session: Session): LoggedResult[] {
  // Early builds of the TypeScript Raven logged an event type of their own.
  const ownEvents = eventsOf(session).filter(({ type }) => type === KIND)
  const results: LoggedResult[] = ownEvents.map(({ data }) => ({ heading: '', record: JSON.stringify(data) }))
  for (const call of successfulCalls(session)) {
    if (call.name !== 'raven_task') continue
    results.push({ heading: call.content[0]?.text?.slice(0, HEADING_CHARS) ?? '', record: recordOf(call) })
  }
  return results
}

/** A record is metadata or a block of its own. Text that only looks like one, inside a result, is not. */
function recordOf({ meta, content }: LoggedCall): string | undefined {
  if (meta !== undefined) return JSON.stringify({ ...(meta as object), view: undefined })
  const block = content.findLast(({ text }) => text?.startsWith(OPENING))
  if (block) return block.text
  // The spill policy merged the TypeScript Raven's blocks. The record was last, and may have survived in the tail.
  const text = content[0]?.text ?? ''
  const start = wasSpilled(text) ? text.lastIndexOf(OPENING) : -1
  const end = text.indexOf('-->\n\n(', start)
  return start < 0 || end < 0 ? undefined : text.slice(start, end + '-->'.length)
}
