// The Raven row. It has no default export: with one, the Harness's loader would lose `inject`.
import { serveNamespace } from '../harness/settings.js'
import type { Context } from '../harness/types.js'
import { whyUnusable } from '../harness/web.js'
import { Config, NAMESPACE, unknownKeys } from './config.js'

export { Config }
export const name = NAMESPACE
export const inject = ['tools', 'systemPrompt']

// Every mode of the profile loads this module. A binary that does not load must fail only the row that needs it.
const { applyAgent } = await import('./agent.js').catch((error: unknown) => ({
  applyAgent(): never {
    throw error
  },
}))

/** The providers of other rows register while the profile boots. */
const BOOT_MS = 5000

export function apply(ctx: Context, config: Config): void {
  for (const key of unknownKeys(config)) {
    ctx.logger.warn(
      `${name}: the config key ${key} is unknown; the keys are ${Object.keys(Config.dict ?? {}).join(', ')}`,
    )
  }
  if (config.role === 'none') return
  if (config.role !== 'agent') applyHost(ctx, config)
  if (config.role !== 'host') applyAgent(ctx, config)
}

function applyHost(ctx: Context, config: Config): void {
  serveNamespace(ctx, NAMESPACE, Config, config)
  ctx.effect(() => {
    const timer = setTimeout(() => {
      const why = whyUnusable(ctx, 'fetch')
      if (why) ctx.logger.warn(`${name}: web Sources cannot be verified: ${why}`)
    }, BOOT_MS).unref()
    return () => clearTimeout(timer)
  })
}
