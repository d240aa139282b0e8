// Which Task book an agent works in. The maps are the module's, not a mount's: editing the preset mounts the row
// again, and both copies must see one book.
import { TaskBook } from '../../index.js'
import { teamOf } from '../harness/teams.js'
import type { Agent, Context, Session } from '../harness/types.js'
import { Lane } from './lane.js'
import { loggedResults } from './records.js'

export interface Desk {
  book: TaskBook
  /** One step at a time, from its first read to its commit, so that no Team member's update is lost. */
  turn: Lane
}

interface Seat {
  owner: string
  desk: Desk
  replayed: Promise<unknown>
}

// Only seats hold desks strongly, so a book goes with the last of its sessions.
const seats = new WeakMap<Session, Seat>()
const teamDesks = new Map<string, WeakRef<Desk>>()
const disbanded = new FinalizationRegistry<string>((id) => {
  if (!teamDesks.get(id)?.deref()) teamDesks.delete(id)
})

function newDesk(ownerId: string): Desk {
  return { book: new TaskBook(ownerId), turn: new Lane(1) }
}

function teamDesk(id: string): Desk {
  let desk = teamDesks.get(id)?.deref()
  if (!desk) {
    desk = newDesk(id)
    teamDesks.set(id, new WeakRef(desk))
    disbanded.register(desk, id)
  }
  return desk
}

async function seat(agent: Agent, owner: string, open: () => Desk): Promise<Desk> {
  let held = seats.get(agent.session)
  if (held?.owner !== owner) {
    const desk = open()
    const replayed = desk.turn.run(() => desk.book.replay(agent.id, loggedResults(agent.session)))
    held = { owner, desk, replayed }
    seats.set(agent.session, held)
    replayed.catch(() => closeSeat(agent))
  }
  await held.replayed
  return held.desk
}

/** The agent's desk, with everything that its session has logged replayed. */
export async function deskOf(ctx: Context, agent: Agent): Promise<Desk> {
  const team = teamOf(ctx, agent)
  if (!team) return seat(agent, `agent:${agent.id}`, () => newDesk(agent.id))
  const join = (member: Agent) => seat(member, `team:${team.id}`, () => teamDesk(team.id))
  // The lead's seat keeps the book while teammates come and go, and its log has the Team's history.
  if (team.root?.session) await join(team.root)
  return join(agent)
}

/** The agent's book, if it has been opened. */
export function openBook(agent: Agent | undefined): TaskBook | undefined {
  return agent && seats.get(agent.session)?.desk.book
}

export function closeSeat(agent: Agent): void {
  seats.delete(agent.session)
}
