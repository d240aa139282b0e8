// The card's staged edits. Every rule about a value is the Host's schema's.
import type { SchemaNode, Section, Values } from '../../harness/browser.js'

/** What was typed, by key. `null` is a staged Reset. */
export type Edits = Record<string, string | null>

export const GROUPS = ['evidence', 'discovery', 'prose', 'drafting', 'other'] as const

export function groupOf(key: string): (typeof GROUPS)[number] {
  if (key === 'sourceDiscovery' || key.startsWith('search')) return 'discovery'
  if (key.startsWith('source')) return 'evidence'
  if (key.startsWith('prose')) return 'prose'
  return key.startsWith('draft') ? 'drafting' : 'other'
}

export function fieldsOf({ schema }: Section): [string, SchemaNode][] {
  return Object.entries(schema.dict ?? {}).filter(([, { meta }]) => !meta.hidden)
}

export function choicesOf({ type, list }: SchemaNode): string[] | undefined {
  return type === 'boolean' ? ['true', 'false'] : list?.map(({ value }) => String(value))
}

export function format(value: unknown): string {
  return Array.isArray(value) ? value.join('\n') : String(value ?? '')
}

/** Text that is not of the field's type is passed on as it is, for the schema to refuse. */
function parse(field: SchemaNode, typed: string): unknown {
  if (field.type === 'array') return typed.split('\n').flatMap((line) => line.trim() || [])
  const text = typed.trim()
  if (text === '') return undefined
  if (field.type === 'boolean') return text === 'true'
  // A Chinese keyboard types full-width digits.
  const digits = text.normalize('NFKC')
  return field.type === 'number' && /^[-+]?\d+(\.\d+)?$/.test(digits) ? Number(digits) : text
}

/** Whether the user's layer has this value under this key, where `undefined` means no such key. */
export function holds(user: Values, key: string, value: unknown): boolean {
  return Object.hasOwn(user, key) ? JSON.stringify(user[key]) === JSON.stringify(value) : value === undefined
}

/** What Save would write. `undefined` removes a key. */
export function changesOf(section: Section, edits: Edits): Values {
  const staged = fieldsOf(section).flatMap(([key, field]): [string, unknown][] => {
    const typed = edits[key]
    return typed === undefined ? [] : [[key, typed === null ? undefined : parse(field, typed)]]
  })
  return Object.fromEntries(staged.filter(([key, value]) => !holds(section.user, key, value)))
}
