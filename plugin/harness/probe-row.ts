// A row that `probe` adds to one start of the Harness. It writes down what Raven would find there, and ends the process.
// It imports nothing that needs the addon.
import { writeFileSync } from 'node:fs'
import { userSettings } from './settings.js'
import type { Context } from './types.js'
import { usableProviders, webOf, whyUnusable } from './web.js'

export interface Providers {
  usable: string[]
  selected?: string
  problem?: string
}

export interface Probed {
  /** False on a release that mounts a preset only for a session. */
  canMount: boolean
  /** Why the preset did not mount. */
  mountError?: string
  /** The config of each row that gives the tools, under the user's saved settings. */
  rows: Record<string, unknown>[]
  fetch: Providers
  search: Providers
  /** Undefined where the Harness does not list them. */
  modelProviders?: string[]
  /** The name of the key that a stock provider lacks. No key's value is ever read. */
  missingKeys: { search?: string; model?: string }
}

export interface ProbeConfig {
  preset: string
  /** The plugin's name, which is also its settings namespace. */
  plugin: string
  report: string
}

/** The id of the stock search provider, and of the stock model provider. */
export const STOCK_PROVIDER = 'deepseek-official'

interface Services {
  loader: { await(): Promise<unknown> }
  appExit(status: number): void
  agentPresets?: { standingKeyFor?(id: string): Promise<unknown> }
  llm?: { listProviders?(): { id: string }[] }
  credentials?: { describe?(name: string): Promise<{ configured: boolean }> }
}

interface Registry {
  values(): Iterable<{ name?: string; fibers: Iterable<{ config?: Record<string, unknown> }> }>
}

function service<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] {
  return ctx.get(name) as Services[Name]
}

export function apply(ctx: Context, config: ProbeConfig): void {
  // The loader also settles when the start fails. The Harness then unloads this row, and prints why.
  const unloaded = new AbortController()
  ctx.effect(() => () => unloaded.abort())
  // Not awaited: the loader is waiting for this row.
  void service(ctx, 'loader')
    .await()
    .then(async () => {
      const probed = await observe(ctx, config)
      if (unloaded.signal.aborted) return
      writeFileSync(config.report, JSON.stringify(probed))
      service(ctx, 'appExit')(0)
    })
    .catch((error) => {
      if (!unloaded.signal.aborted) throw error
    })
}

async function observe(ctx: Context, { preset, plugin }: ProbeConfig): Promise<Probed> {
  // As the mode's first session would, but with no session.
  const mounting = service(ctx, 'agentPresets')?.standingKeyFor?.(preset)
  const mountError = await mounting?.then(
    () => undefined,
    (error: Error) => error.message,
  )
  const givesTools = configsOf(ctx, plugin).filter(({ role }) => role === 'agent' || role === 'both')
  return {
    canMount: mounting !== undefined,
    mountError,
    rows: givesTools.map((config) => ({ ...config, ...userSettings(ctx, plugin) })),
    fetch: providers(ctx, 'fetch'),
    search: providers(ctx, 'search'),
    modelProviders: service(ctx, 'llm')
      ?.listProviders?.()
      .map(({ id }) => id),
    missingKeys: { search: await missingKey(ctx, 'web-search-deepseek'), model: await missingKey(ctx, 'llm-deepseek') },
  }
}

function configsOf(ctx: Context, plugin: string): Record<string, unknown>[] {
  const runtimes = [...(ctx as Context & { registry: Registry }).registry.values()]
  return runtimes.flatMap(({ name, fibers }) => (name === plugin ? [...fibers].map(({ config }) => config ?? {}) : []))
}

function providers(ctx: Context, ability: 'fetch' | 'search'): Providers {
  const web = webOf(ctx)
  return {
    usable: (web && usableProviders(web, ability)) ?? [],
    selected: web?.[`${ability}ProviderId`],
    problem: whyUnusable(ctx, ability),
  }
}

/** The stock providers call themselves available without a key, and fail at the first request. */
async function missingKey(ctx: Context, plugin: string): Promise<string | undefined> {
  const [config] = configsOf(ctx, plugin)
  const { apiKey, apiKeyEnv } = { ...config, ...userSettings(ctx, plugin) } as Record<string, unknown>
  if (apiKey || typeof apiKeyEnv !== 'string') return undefined
  return (await service(ctx, 'credentials')?.describe?.(apiKeyEnv))?.configured === false ? apiKeyEnv : undefined
}
