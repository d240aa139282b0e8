// Each need of the engine, met through the Harness.
import { lookup } from 'node:dns/promises'
import { complete } from '../harness/llm.js'
import type { Agent, Context } from '../harness/types.js'
import { type Web, webOf } from '../harness/web.js'
import type { ResearchReport } from '../ledger/service.js'
import { type Receipt, receiptsOf } from './receipts.js'
import type { Perform } from './serve.js'

/** For one step. */
export function performer(ctx: Context, agent: Agent): Perform {
  const addresses = new Map<string, Promise<{ address: string }[]>>()
  let receipts: Receipt[] = []

  function web(): Web {
    const service = webOf(ctx)
    if (!service) throw new Error('the Harness has no web service')
    return service
  }

  return async (need, signal) => {
    switch (need.kind) {
      case 'addresses': {
        const found = addresses.get(need.host) ?? lookup(need.host, { all: true })
        addresses.set(need.host, found)
        return { reply: { kind: need.kind, addresses: (await found).map(({ address }) => address) } }
      }
      case 'page': {
        const { url, statusCode, body, truncated } = await web().fetch({ url: need.url }, signal)
        return {
          reply: { kind: need.kind, url, statusCode, html: body.kind === 'html', truncated },
          content: body.content,
        }
      }
      case 'search': {
        const result = await web().search({ query: need.query, maxResults: need.maxResults }, signal)
        return { reply: { ...result, kind: need.kind } }
      }
      case 'model':
        return { reply: { kind: need.kind, ...(await complete(ctx, need, signal)) } }
      case 'seal': {
        const sources = need.sources.map(({ document, ...source }) => ({
          ...source,
          document: need.documents[document ?? -1],
        }))
        const ledger = ctx.get('researchReport') as ResearchReport
        const { reportDir, sealHash, changed, uncaptured } = await ledger.sealTask(
          { ...need, sources },
          { agent, signal },
        )
        return { reply: { kind: need.kind, reportDir, sealHash, changed, uncaptured } }
      }
      case 'tool-calls':
        receipts = receiptsOf(agent.session)
        return { reply: { kind: need.kind, calls: receipts.map(({ call }) => call) } }
      case 'tool-results':
        return { reply: { kind: need.kind, results: need.indexes.flatMap((index) => receipts[index]?.result() ?? []) } }
    }
  }
}
