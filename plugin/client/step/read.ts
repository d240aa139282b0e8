// What a logged call has to show.
import type { StepView } from '../../../index.js'
import type { CallBlock } from '../../harness/browser.js'

const OPENING = '<!-- dsh-raven-research/task-state '
const CLOSING = ' -->'

function parsed(json: string | undefined): Record<string, unknown> | undefined {
  try {
    return JSON.parse(json ?? '')
  } catch {
    // Arguments are cut short while they stream.
    return undefined
  }
}

export function actionOf(block: CallBlock): string {
  const action = parsed(block.kind ? block.call?.argsRaw : block.argsRaw)?.action
  return typeof action === 'string' ? action : ''
}

/** A direct call has its record as metadata. A nested call has none, and keeps it in a text block of its own. */
export function recordOf(block: CallBlock): unknown {
  if (!block.kind || block.isError) return undefined
  return block.meta ?? block.content.findLast(({ text }) => text?.startsWith(OPENING))?.text
}

export function viewOf(record: unknown): StepView | undefined {
  const meta = typeof record === 'string' ? parsed(record.slice(OPENING.length, -CLOSING.length)) : record
  return (meta as { view?: StepView } | undefined)?.view
}
