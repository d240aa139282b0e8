// Agent Teams, an experimental service that most deployments lack.
import type { Agent, Context } from './types.js'

export interface Team {
  id: string
  /** The lead. */
  root?: Agent
}

/** The agent's Team. A service that is missing, throws or answers oddly means that it has none. */
export function teamOf(ctx: Context, agent: Agent): Team | undefined {
  try {
    const team = (
      ctx.get('agentTeams') as { tryMembership(agent: Agent): Team | undefined } | undefined
    )?.tryMembership(agent)
    return typeof team?.id === 'string' && team.id !== '' ? team : undefined
  } catch {
    return undefined
  }
}
