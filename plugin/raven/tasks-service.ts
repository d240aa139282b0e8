// What the other rows of the group may know about an agent's Task.
import { provideToGroup } from '../harness/services.js'
import type { Agent, Context } from '../harness/types.js'
import { openBook } from './books.js'

export interface RavenTasks {
  /** The request and steering of the agent's active Task. */
  query(agent: Agent): string | undefined
}

export function provideTasks(ctx: Context): void {
  const tasks: RavenTasks = { query: (agent) => openBook(agent)?.query() ?? undefined }
  provideToGroup(ctx, 'ravenTasks', tasks)
}
