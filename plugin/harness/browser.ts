// What the web UI offers a plugin's script. It is bundled for the browser, so it imports nothing from Node.

export interface Store<Snapshot> {
  getSnapshot(): Snapshot
  subscribe(listener: () => void): () => void
}

export interface BrowserContext {
  get(service: string): unknown
  inject(services: string[], apply: (ctx: BrowserContext) => void): unknown
  effect(start: () => () => void): unknown
  slots: {
    inject(slot: string, register: () => unknown): unknown
    register(entry: { name: string; key: string }, component: unknown): unknown
  }
  locale: Store<{ active: string }>
}

export const VIEW_SERVICES = ['slots', 'locale']
export const SETTINGS_SERVICES = ['connection', 'settingsScope', 'settingsSchema']

function fill(ctx: BrowserContext, name: string, key: string, component: unknown): void {
  ctx.slots.inject(name, () => ctx.slots.register({ name, key }, component))
}

type Running = { kind?: undefined; argsRaw: string }
type Settled = {
  kind: 'tool-result'
  call: { argsRaw: string } | null
  content: readonly { text?: string }[]
  isError: boolean
  meta?: unknown
}
export type CallBlock = Running | Settled

/** Replaces the row of every call to `tool`, nested ones included. */
export function showCalls(ctx: BrowserContext, tool: string, view: (props: { block: CallBlock }) => unknown): void {
  fill(ctx, 'tool.call.toolview', tool, view)
}

/** Adds an `<li>` under Settings › Plugins, which shows while the Host serves `namespace`. */
export function showSettingsCard(ctx: BrowserContext, namespace: string, card: () => unknown): void {
  fill(ctx, 'settings.plugin.item', namespace, card)
}

export interface SchemaNode {
  type: string
  meta: { description?: string; hidden?: boolean; min?: number; max?: number }
  dict?: Record<string, SchemaNode>
  list?: SchemaNode[]
  value?: unknown
}

export type Values = Record<string, unknown>

export interface Section {
  schema: SchemaNode
  /** What holds where the user has saved nothing. */
  base: Values
  user: Values
  writable: boolean
}

/** One namespace of the Host's settings. Its snapshot is undefined while the Host does not serve it. */
export interface SettingsStore extends Store<Section | undefined> {
  /** Why `schema` refuses `value`, in its own words. */
  problem(schema: SchemaNode, value: unknown): string | undefined
  /** Writes every change or none, then reads the section again. `undefined` removes a key. Gives the Host's refusal. */
  write(changes: Values): Promise<string | undefined>
}

interface Described {
  view?: {
    writable: boolean
    namespaces: { ns: string; schema: unknown; value?: Values; base?: Values; user?: Values; revision: number }[]
  }
}

interface SettingsServices {
  connection: { api: { settings: { mutate(request: object): Promise<{ result: { error?: { message: string } } }> } } }
  settingsScope: { describe(): Store<Described> & { load(): Promise<void> } }
  settingsSchema: {
    rehydrate(schema: unknown): SchemaNode
    validate(schema: SchemaNode, value: unknown): string | undefined
  }
}

/** A bound scope would write one key at a time and hide a refusal, so this goes to the API beneath it. */
export function settingsStore(ctx: BrowserContext, ns: string): SettingsStore {
  const { connection, settingsScope, settingsSchema } = ctx as unknown as SettingsServices
  const mirror = settingsScope.describe()
  const served = () => mirror.getSnapshot().view?.namespaces.find((namespace) => namespace.ns === ns)
  const sections = new WeakMap<object, Section>()
  return {
    subscribe: (listener) => mirror.subscribe(listener),
    getSnapshot() {
      const namespace = served()
      if (namespace && !sections.has(namespace)) {
        sections.set(namespace, {
          schema: settingsSchema.rehydrate(namespace.schema),
          base: namespace.base ?? {},
          user: namespace.user ?? {},
          writable: mirror.getSnapshot().view?.writable ?? false,
        })
      }
      return namespace && sections.get(namespace)
    },
    problem: (schema, value) => settingsSchema.validate(schema, value),
    async write(changes) {
      const ops = Object.entries(changes).map(([key, value]) =>
        value === undefined ? { op: 'unset', path: [key] } : { op: 'set', path: [key], value },
      )
      const refusal = await connection.api.settings.mutate({ ns, ops, expectedRevision: served()?.revision }).then(
        ({ result }) => result.error?.message,
        (error: Error) => error.message,
      )
      await mirror.load()
      return refusal
    },
  }
}
