import { createRequire } from 'node:module'
import z from '@deepseek-ai/schemastery'
import type { Settings } from '../../index.js'
import { userSettings } from '../harness/settings.js'
import type { Context } from '../harness/types.js'

export const NAMESPACE = 'raven-research'

export type Config = Settings & { role?: 'host' | 'agent' | 'both' | 'none' }

/** The JSON Schema that the engine derives for one setting. */
interface Field {
  type?: string
  enum?: string[]
  oneOf?: { const: string }[]
  maximum?: number
  maxItems?: number
  items?: { pattern: string }
  default: unknown
  description: string
}

function validator(field: Field): z {
  if (field.type === 'integer') return z.natural().max(field.maximum ?? Number.MAX_SAFE_INTEGER)
  if (field.items) return z.array(z.string().pattern(new RegExp(field.items.pattern))).max(field.maxItems ?? Infinity)
  return z.union(field.enum ?? field.oneOf?.map((choice) => choice.const) ?? [])
}

// The build writes the engine's schema to a file, so that the row loads without the addon.
const fields: Record<string, Field> = createRequire(import.meta.url)('./settings-schema.json')
const settings = Object.entries(fields).map(([key, field]) => [
  key,
  validator(field).default(field.default).description(field.description),
])

export const Config: z<Config> = z.object({
  role: z
    .union(['host', 'agent', 'both', 'none'])
    .default('both')
    .hidden()
    .description(
      '`agent` gives the tools and the prompt; `host` serves the settings; `none` only loads the view. Read once, at mount.',
    ),
  ...Object.fromEntries(settings),
})

/** The row's config under the user's saved settings, or alone if those cannot be used. */
export function currentSettings(ctx: Context, config: Config): Settings {
  try {
    return Config({ ...config, ...userSettings(ctx, NAMESPACE) })
  } catch {
    return config
  }
}

/** The Harness passes unknown keys through, so a misspelt one would silently keep its default. */
export function unknownKeys(config: Config): string[] {
  return Object.keys(config).filter((key) => !Object.hasOwn(Config.dict ?? {}, key))
}
