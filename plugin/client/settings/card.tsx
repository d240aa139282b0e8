// The card under Settings › Plugins. Edits are staged, and Save writes all of them or none.
import { type FormEvent, useState } from 'react'
import type { Section, SettingsStore } from '../../harness/browser.js'
import { useCopy, useStore } from '../copy/index.js'
import { Badge, Icon } from '../parts.js'
import { Field } from './field.js'
import { changesOf, type Edits, fieldsOf, format, GROUPS, groupOf, holds } from './form.js'

type Outcome = { state: 'editing' | 'saving' | 'saved' } | { state: 'refused'; reason?: string }

export function SettingsCard({ store }: { store: SettingsStore }) {
  const section = useStore(store)
  return section ? <Form store={store} section={section} /> : null
}

function Form({ store, section }: { store: SettingsStore; section: Section }) {
  const copy = useCopy().settings
  const [isOpen, setOpen] = useState(false)
  const [edits, setEdits] = useState<Edits>({})
  const [outcome, setOutcome] = useState<Outcome>({ state: 'editing' })

  const changes = changesOf(section, edits)
  const user = { ...section.user, ...changes }
  const fields = fieldsOf(section).map(([name, schema]) => ({
    name,
    schema,
    text: edits[name] ?? format(user[name] ?? section.base[name]),
    inherited: format(section.base[name]),
    isOverridden: user[name] !== undefined,
    problem: user[name] === undefined ? undefined : store.problem(schema, user[name]),
  }))
  const isDirty = Object.keys(changes).length > 0
  const isInvalid = fields.some(({ problem }) => problem)
  const isSaving = outcome.state === 'saving'
  const canSave = isDirty && !isInvalid && !isSaving

  function stage(next: Edits): void {
    if (isSaving) return
    setEdits(next)
    setOutcome({ state: 'editing' })
  }

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault()
    if (!canSave) return
    setOutcome({ state: 'saving' })
    const reason = await store.write(changes)
    const kept = store.getSnapshot()?.user ?? {}
    if (!Object.entries(changes).every(([key, value]) => holds(kept, key, value))) {
      return setOutcome({ state: 'refused', reason })
    }
    setEdits({})
    setOutcome({ state: 'saved' })
  }

  const refusal = outcome.state === 'refused' && `${copy.notSaved} ${outcome.reason ?? ''}`
  const trouble = isInvalid ? copy.invalid : refusal
  return (
    <li className="raven raven-settings" data-open={isOpen || undefined}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span className="raven-settings-name">
          <strong>Raven</strong> <span>{copy.description}</span>
        </span>
        {isDirty && <Badge>{copy.unsaved}</Badge>}
        <Icon name="chevron" />
      </button>
      {isOpen && (
        <form onSubmit={save}>
          <p className="raven-note">{section.writable ? copy.note : copy.readOnly}</p>
          {GROUPS.map((group) => (
            <fieldset key={group} disabled={!section.writable}>
              <legend>{copy.groups[group]}</legend>
              {fields
                .filter(({ name }) => groupOf(name) === group)
                .map((field) => (
                  <Field key={field.name} {...field} onEdit={(typed) => stage({ ...edits, [field.name]: typed })} />
                ))}
            </fieldset>
          ))}
          {/* `aria-disabled`, since a button that became `disabled` would drop the keyboard's focus. */}
          <footer>
            <p className="raven-note" role="status" data-trouble={trouble ? true : undefined}>
              {trouble || (outcome.state === 'saved' && copy.saved)}
            </p>
            <button type="button" aria-disabled={!isDirty || isSaving} onClick={() => stage({})}>
              {copy.discard}
            </button>
            <button type="submit" aria-disabled={!canSave}>
              {isSaving ? copy.saving : copy.save}
            </button>
          </footer>
        </form>
      )}
    </li>
  )
}
