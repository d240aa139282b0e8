// What a scripted drafting route replies, at each stage of a round.
import { PROVIDER } from '../arms.js'

const CRITERIA =
  'argument-integrity evidence-fidelity originality logical-progression clarity-compression counterargument-handling reader-value-surprise reasoning-not-restatement'
const WORDING = { first: 'Shade takes a decade to arrive', second: 'A sapling left dry is money buried' }

/** @param {string} model @param {string} prompt */
export function draftingReply(model, prompt) {
  if (prompt.includes('<raven_draft_synthesis_data>')) {
    const contributions = Object.entries(WORDING).map(([route, phrase]) => ({
      route: `${PROVIDER}/${route}`,
      strength: 'Concrete.',
      candidateExcerpt: phrase,
      synthesisExcerpt: phrase,
    }))
    return JSON.stringify({ text: `${WORDING.first}. ${WORDING.second}.`, contributions })
  }
  if (prompt.includes('<raven_draft_candidates_data>')) {
    const criteria = Object.fromEntries(CRITERIA.split(' ').map((name) => [name, 'Both hold.']))
    return JSON.stringify({ recommendation: 'proceed', reason: 'They complement each other.', criteria })
  }
  return `${model.endsWith('second') ? WORDING.second : WORDING.first}.`
}
