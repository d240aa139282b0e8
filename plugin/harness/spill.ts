// The store that keeps long tool results in files, where the model can read them.
import type { Agent, Context, Execution } from './types.js'

export interface Spilled {
  locator: string
  /** A sentence that tells the model how to read it. */
  retrievalHint: string
}

interface SpillStore {
  saveText(input: {
    owner: { sessionId: Agent['id'] }
    source: { toolName: string; callId: string; label: string }
    suggestedName: string
    content: string
  }): Promise<Spilled>
}

export async function spill(ctx: Context, { agent, name, callId }: Execution, content: string): Promise<Spilled> {
  const store = ctx.get('spillStore') as SpillStore | undefined
  if (!store) throw new Error('the Harness has no spill store to keep the original in')
  if (!agent) throw new Error('the call has no session to own the original')
  return store.saveText({
    owner: { sessionId: agent.id },
    source: { toolName: name, callId, label: 'result' },
    suggestedName: `${name}.txt`,
    content,
  })
}
