// One setting. Its control follows the schema's type.
import { type ChangeEvent, useId } from 'react'
import type { SchemaNode } from '../../harness/browser.js'
import { entryOf, useCopy } from '../copy/index.js'
import { Badge, Icon } from '../parts.js'
import { choicesOf } from './form.js'

interface FieldProps {
  name: string
  schema: SchemaNode
  text: string
  /** What applies when the field is left blank. */
  inherited: string
  isOverridden: boolean
  problem?: string
  onEdit(typed: string | null): void
}

export function Field({ name, schema, text, inherited, isOverridden, problem, onEdit }: FieldProps) {
  const copy = useCopy().settings
  const id = useId()
  const label = entryOf(copy.labels, name) ?? name
  const { description, min = 0, max = Number.MAX_SAFE_INTEGER } = schema.meta
  const range = schema.type === 'number' && max < Number.MAX_SAFE_INTEGER ? copy.range(min, max) : ''
  const choices = choicesOf(schema)
  const control = {
    id,
    value: text,
    'aria-invalid': problem !== undefined,
    'aria-describedby': `${id}-note`,
    onChange: (event: ChangeEvent<{ value: string }>) => onEdit(event.target.value),
  }

  function reset(): void {
    onEdit(null)
    // The button is about to go.
    document.getElementById(id)?.focus()
  }

  return (
    <div className="raven-field">
      <div>
        <label htmlFor={id}>{label}</label>
        {isOverridden && (
          <>
            <Badge>{copy.overridden}</Badge>
            <button type="button" aria-label={`${copy.reset}: ${label}`} onClick={reset}>
              {copy.reset}
            </button>
          </>
        )}
      </div>
      {choices ? (
        <div className="raven-select">
          <select {...control}>
            {[...new Set([...choices, text])].map((choice) => (
              <option key={choice} value={choice}>
                {entryOf(copy.choices, choice) ?? choice}
              </option>
            ))}
          </select>
          <Icon name="chevron" />
        </div>
      ) : schema.type === 'array' ? (
        <textarea {...control} rows={3} spellCheck={false} />
      ) : (
        <input {...control} inputMode={schema.type === 'number' ? 'numeric' : 'text'} placeholder={inherited} />
      )}
      <p id={`${id}-note`} className="raven-note">
        {problem && <span data-trouble>{problem}</span>} {entryOf(copy.hints, name) ?? description}
        {range}
      </p>
    </div>
  )
}
