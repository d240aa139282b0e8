// What a model would do for one research Task, written out. The island, its pages and its figures are invented.
import { readFileSync } from 'node:fs'

const REQUEST = 'Skerrow put amber filters on its harbour lamps to protect young petrels. Did it work?'
const STEER = 'This is for the council, who vote on buying the lamps for good. Lead with what to do, and what it costs.'

const PAGES = {
  survey: { title: 'Fledgling rescue report, 2024', role: 'primary', sourceFamily: 'Skerrow Bird Observatory' },
  moon: { title: 'Lamps or moonlight?', role: 'secondary', sourceFamily: 'Northern Seabird Notes' },
  minutes: { title: 'Harbour committee minutes', role: 'primary', sourceFamily: 'Skerrow Council' },
}

const FINDING = 'Groundings fell from 412 to 157 in the first autumn under amber lamps [@survey].'
const CONTROL = 'They also fell by 35% on Little Tarn, where no lamp was changed'

/** A material Claim that rests on one Source. @param {string} claimId @param {string} sourceId @param {string} text */
function claim(claimId, sourceId, text) {
  return { claimId, text, kind: 'external', importance: 'material', disposition: 'supported', sourceIds: [sourceId] }
}

/**
 * @param {import('../../scripts/harness/index.js').Harness} harness Booted in code mode.
 * @param {import('../narrator.js').Narrator} narrator
 */
export async function runTask(harness, narrator) {
  const url = (id) => harness.pages.url(`/${id}`)
  const source = (id, locator, excerpt) => ({ sourceId: id, url: url(id), ...PAGES[id], locator, excerpt })
  const queries = ['Skerrow petrel groundings amber lamps', 'Skerrow harbour lamps cost']
  const hits = Object.entries(PAGES).map(([id, { title }]) => ({ url: url(id), title }))
  for (const id of Object.keys(PAGES))
    harness.pages.set(`/${id}`, readFileSync(new URL(`${id}.html`, import.meta.url), 'utf8'))
  harness.search.set(queries[0], hits.slice(0, 2))
  harness.search.set(queries[1], hits.slice(2))

  const session = await harness.session()
  let taskId

  /** One turn of the conversation. The script stops if Raven ever answers with another status than it expects. */
  function turn(prompt, script) {
    narrator.user(prompt)
    return session.turn(prompt, (model) => {
      const call = async (tool, args) => {
        const { isError, text, value } = await model.call(tool, args)
        if (isError) throw new Error(`${tool} failed: ${text}`)
        return value
      }
      const read = async (id) => narrator.read(PAGES[id].title, await call('web_fetch', { url: url(id) }))
      const raven = async (args, expected = 'active') => {
        const value = await call('raven_task', { taskId, ...args })
        if (value.status !== expected) throw new Error(`Expected ${expected}: ${JSON.stringify(value, null, 2)}`)
        taskId = value.state.taskId
        narrator.step(args, value)
      }
      return script(raven, read)
    })
  }

  await turn(REQUEST, async (raven, read) => {
    await raven({ action: 'start', outcome: 'research', request: REQUEST, structureMode: 'skip' })
    await raven({ action: 'discover', queries })
    await read('survey')
    await raven({
      action: 'checkpoint',
      stage: 'read',
      summary: 'A first answer, from one Source',
      artifact: `# Did Skerrow's amber lamps save petrels?\n\nIt looks that way. ${FINDING}`,
      sources: [
        source(
          'survey',
          'paragraph 2',
          'volunteers picked up **157** grounded fledglings, down from **412** the year before',
        ),
      ],
      claims: [claim('decline', 'survey', 'Grounded fledglings fell from 412 to 157.')],
    })

    await read('moon')
    const opening = "On Little Tarn, where no lamp was changed, groundings also fell by 35%, so Skerrow's lamps"
    await raven(
      {
        action: 'checkpoint',
        stage: 'analyze',
        summary: 'A neighbouring island serves as a control',
        edits: [
          { find: FINDING, replace: `${FINDING} ${CONTROL}, but the lamps explain most of the decline [@moon].` },
        ],
        sources: [source('moon', 'paragraph 2', `${opening} explain most of its decline.`)],
        claims: [claim('control', 'moon', 'Groundings also fell by 35% on Little Tarn, where no lamp was changed.')],
      },
      'needs-revision',
    )
    await raven({
      action: 'checkpoint',
      summary: 'The quotation is repaired, and the conclusion with it',
      sources: [{ sourceId: 'moon', excerpt: `${opening} may explain less than half of its decline.` }],
      edits: [
        { find: 'It looks that way.', replace: 'Perhaps in part.' },
        { find: 'but the lamps explain most', replace: 'so the lamps may explain less than half' },
      ],
    })
  })

  await turn(STEER, async (raven, read) => {
    await raven({ action: 'steer', correction: STEER })
    await read('minutes')
    await raven({
      action: 'checkpoint',
      stage: 'refine',
      summary: 'Rewritten as advice to the council',
      artifact: `# Rent the filters for another season before buying

Another season costs £1,800, against £46,000 to replace the lamps for good [@minutes]. The evidence does not yet justify the larger sum.

${FINDING} ${CONTROL}, so the lamps may explain less than half of the decline [@moon]. A second season would show whether the fall holds.`,
      sources: [
        source(
          'minutes',
          'item 4',
          'Renting the filters for another season would cost £1,800, and replacing all 140 lamps for good would cost £46,000.',
        ),
      ],
      claims: [claim('cost', 'minutes', 'Another season costs £1,800, and replacing the lamps costs £46,000.')],
    })
    await raven({ action: 'complete' }, 'completed')
  })
  return session
}
