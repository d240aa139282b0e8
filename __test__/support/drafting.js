// Scripted drafting routes, and the records that a Studio Task needs.
import { readCase } from './task-cases.js'

const CRITERIA =
  'argument-integrity evidence-fidelity originality logical-progression clarity-compression counterargument-handling reader-value-surprise reasoning-not-restatement'

/** The arguments of the Studio case's calls, by action, without a `taskId`. */
export function studioCalls() {
  const { fixtures, calls } = readCase('tasks/02-structure-studio')
  const [start, evidence, synthesize, promote, , structure, , select] = calls.map(
    ({ args: { taskId, ...args } }) => args,
  )
  return { pages: fixtures.web, start, evidence, synthesize, promote, structure, select }
}

export function stageOf(prompt) {
  if (prompt.includes('<raven_draft_synthesis_data>')) return 'synthesis'
  return prompt.includes('<raven_draft_candidates_data>') ? 'critique' : 'candidate'
}

export const phrase = (model) => `the wording of ${model} alone`

export function critique(recommendation = 'proceed') {
  const criteria = Object.fromEntries(CRITERIA.split(' ').map((id) => [id, `On ${id}.`]))
  return JSON.stringify({ recommendation, reason: 'Because.', criteria })
}

export function synthesis(provider, models, excerpt = phrase) {
  const contribution = (model) => ({
    route: `${provider}/${model}`,
    strength: 'Clear.',
    candidateExcerpt: excerpt(model),
    synthesisExcerpt: excerpt(model),
  })
  return JSON.stringify({
    text: `Both hold. We have ${models.map(excerpt).join(' and ')}.`,
    contributions: models.map(contribution),
  })
}

/** What a route that behaves replies at each stage. */
export function goodReply(provider, model, stage) {
  if (stage === 'candidate') return `All agree here. This is ${phrase(model)}.`
  return stage === 'critique' ? critique() : synthesis(provider, ['a', 'b'])
}
