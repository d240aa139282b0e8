// Tells the model about its Task before a step. An added message stays in history, so only a change is sent.
import type { Settings } from '../../index.js'
import { hasReadableLog } from '../harness/log.js'
import { notice, standingNotice } from '../harness/messages.js'
import type { Context } from '../harness/types.js'
import { deskOf } from './books.js'

const SUMMARIES = { guidance: 'Raven guidance', task: 'Raven Task', studio: 'Raven Structure Studio' }

export function injectContext(ctx: Context, settings: () => Settings): void {
  ctx.on('agent/pre-step', async ({ agent, step }, next) => {
    const decision = await next()
    // A turn that opens with nothing to say ends there, and context alone must not wake the model.
    if (decision.kind === 'reject' || (step === 1 && decision.messages.length === 0)) return decision
    // The tools say what is wrong. Failing here would end every turn, Raven's or not.
    if (!hasReadableLog(agent.session)) return decision
    const { book } = await deskOf(ctx, agent)
    const context: Partial<Record<string, string>> = await book.context(settings())
    const changed = Object.entries(SUMMARIES).flatMap(([part, summary]) => {
      const text = context[part]
      return text === undefined || text === standingNotice(agent.session, summary) ? [] : [notice(summary, text)]
    })
    return { ...decision, messages: [...decision.messages, ...changed] }
  })
}
