// The process-wide settings service.
import type { Context } from './types.js'

interface SettingsService {
  register?(namespace: string, schema: unknown, options: { base: object }): unknown
  describe?(): { ns: string; user?: object }[]
}

function described(ctx: Context, namespace: string): { user?: object } | undefined {
  return (ctx.get('settings') as SettingsService | undefined)?.describe?.().find(({ ns }) => ns === namespace)
}

/** Serves the namespace while both the row and the service live. Another row may be serving it already. */
export function serveNamespace(ctx: Context, namespace: string, schema: unknown, base: object): void {
  ctx.inject(['settings'], (scoped) => {
    const service = scoped.get('settings') as SettingsService
    if (!service.register) {
      scoped.logger.warn(`${namespace}: this Harness release takes no settings card, so edit the row's config instead`)
    } else if (described(scoped, namespace)) {
      scoped.logger.warn(`${namespace}: another row already serves the settings, so this one leaves them to it`)
    } else {
      service.register(namespace, schema, { base })
    }
  })
}

/** Only what the user saved. The service's merged value would bring in the config of the row that serves it. */
export function userSettings(ctx: Context, namespace: string): object {
  return described(ctx, namespace)?.user ?? {}
}
