// Services that the rows of one isolate group offer each other.
import type { Context } from './types.js'

const REALMS = Symbol.for('cordis.isolate')

interface Scope {
  root: Scope
  [REALMS]?: Record<string, symbol | undefined>
  provide(name: string, service: object): unknown
}

/** Does nothing outside a group that isolates `name`: there a preset that provides a service fails to mount. */
export function provideToGroup(ctx: Context, name: string, service: object): void {
  const scope = ctx as unknown as Scope
  if (scope[REALMS]?.[name] !== scope.root[REALMS]?.[name] && !ctx.get(name)) scope.provide(name, service)
}
