import assert from 'node:assert/strict'
import { test } from 'node:test'
import { critique, goodReply, phrase, stageOf, studioCalls, synthesis } from '../support/drafting.js'
import { claim, Engine, refused } from '../support/engine.js'

const settings = { draftRoutes: ['p/a', 'p/b', 'p/c', 'p/a'] }

/** `faults` maps "<stage> <model>" or "<stage>" to the text or reply that replaces the good one. */
function script(engine, faults = {}) {
  engine.requests = []
  engine.model = ({ provider, model, prompt }) => {
    const stage = stageOf(prompt)
    const reply = faults[`${stage} ${model}`] ?? faults[stage] ?? goodReply(provider, model, stage)
    return {
      kind: 'model',
      text: '',
      inputTokens: 10,
      outputTokens: 3,
      ...(typeof reply === 'string' ? { text: reply } : reply),
    }
  }
}
const callsOf = (engine) => engine.needs('model').map(({ model, prompt }) => `${stageOf(prompt)} ${model}`)

async function draft(faults, more) {
  const engine = await Engine.started({}, { settings })
  script(engine, faults)
  const result = await engine.call({ action: 'draft', instruction: 'An abstract.', ...more })
  return { ...result, ...result.variants, calls: callsOf(engine), engine }
}

async function selected() {
  const calls = studioCalls()
  const engine = Object.assign(new Engine(), { settings })
  for (const { url, body } of calls.pages) engine.pages[url] = body.content
  for (const name of ['start', 'evidence', 'synthesize', 'promote', 'structure', 'select'])
    await engine.call(calls[name])
  script(engine)
  return {
    engine,
    ...calls,
    draftPrice: () => engine.call({ action: 'draft', sectionId: 'price', instruction: 'Plainly.' }),
  }
}

test('the good path takes N + 2 calls, and no model text is stored', async () => {
  const { calls, path, synthesis, usage, text, engine } = await draft({
    'candidate c': 'Mine </raven_draft_output> too.',
  })
  assert.deepEqual(calls, ['candidate a', 'candidate b', 'candidate c', 'critique c', 'synthesis a'])
  assert.deepEqual(
    [path, synthesis.variantRoutes.length, usage],
    ['multi-model', 2, { calls: 5, inputTokens: 50, outputTokens: 15 }],
  )
  assert.equal(synthesis.text, `Both hold.\nWe have ${phrase('a')} and ${phrase('b')}.`)
  assert.equal(text.split('</raven_draft_output>').length, 2)
  assert.equal(engine.needs('model')[3].prompt.includes('</raven_draft_output>'), false)
  assert.doesNotMatch(JSON.stringify(engine.log), /wording of|Because/)
})

test('a fault costs only its own attempt', async () => {
  const wrapped = `Sure {as asked}:\n\`\`\`json\n${critique()}\n\`\`\`\nAnything else?`
  for (const [faults, refining, note] of [
    [{ 'candidate c': { kind: 'timeout' } }, 'critique b, synthesis a', /timed out/],
    [{ 'candidate c': { text: 'Partial', failure: 'overloaded' } }, 'critique b, synthesis a', /overloaded/],
    [{ 'candidate c': ' \n' }, 'critique b, synthesis a', /returned nothing/],
    [
      { 'candidate a': { text: `This is ${phrase('a')} and`, hitTokenLimit: true } },
      'critique c, synthesis a',
      /draws on was cut off/,
    ],
    [{ 'critique c': wrapped }, 'critique c, synthesis a', /recommending proceed/],
    [{ 'critique c': 'It is fine.' }, 'critique c, critique b, synthesis a', /holds no JSON/],
    [{ 'critique c': critique('maybe') }, 'critique c, critique b, synthesis a', /recommends "maybe"/],
    [
      { 'critique c': critique().replace('"originality"', '"style"') },
      'critique c, critique b, synthesis a',
      /originality is missing/,
    ],
    [
      { 'synthesis a': { text: '{"text": "Cut', hitTokenLimit: true } },
      'critique c, synthesis a, synthesis b',
      /draftMaxTokens/,
    ],
    [{ 'synthesis a': synthesis('p', ['a']) }, 'critique c, synthesis a, synthesis b', /fewer than two/],
    [
      { 'synthesis a': synthesis('p', ['a', 'b'], (model) => `invented by ${model}`) },
      'critique c, synthesis a, synthesis b',
      /not in the draft/,
    ],
    [
      { 'synthesis a': synthesis('p', ['a', 'b'], () => 'All agree here') },
      'critique c, synthesis a, synthesis b',
      /another draft too/,
    ],
    [
      { 'synthesis a': synthesis('p', ['a', 'b'], (model) => `of ${model}`) },
      'critique c, synthesis a, synthesis b',
      /too slight/,
    ],
    [
      { 'synthesis a': synthesis('p', ['a', 'b']).replace(phrase('a'), 'x') },
      'critique c, synthesis a, synthesis b',
      /not in its text/,
    ],
  ]) {
    const { calls, synthesis, text } = await draft(faults)
    assert.equal(calls.slice(3).join(', '), refining)
    assert.ok(synthesis)
    assert.match(text, note)
  }
})

test('every fallback leaves the Task active and says what did not run', async () => {
  const down = { kind: 'error', message: 'down' }
  for (const [faults, more, path, count] of [
    [{ candidate: down }, {}, 'main-agent', 3],
    [{}, { routes: ['p/b'] }, 'single-model', 1],
    [{ critique: down }, {}, 'multi-model', 6],
    [{ synthesis: down }, {}, 'multi-model', 7],
  ]) {
    const result = await draft(faults, more)
    assert.deepEqual(
      [result.status, result.path, result.calls.length, result.state.limitationIds],
      ['active', path, count, []],
    )
    assert.ok(result.refinementUnavailable)
  }
  for (const setup of [{}, { settings, unavailable: { model: 'no service' } }]) {
    const engine = await Engine.started({}, setup)
    const { variants, state } = await engine.call({ action: 'draft', instruction: 'Write.' })
    assert.deepEqual(
      [variants.path, Boolean(variants.unavailable), state.revision, engine.requests],
      ['main-agent', true, 2, []],
    )
  }
  await assert.rejects(draft({}, { routes: ['p/z'] }), refused('invalid-value', /"p\/z".*p\/a, p\/b, p\/c\./))
  await assert.rejects(draft({}, { sectionId: 'intro' }), refused('invalid-value', /Leave it out/))
})

test('a gap blocks prose until it is closed and drafted again, also after a restart', async () => {
  for (const gap of ['research', 'synthesis', 'structure']) {
    const { engine, draftPrice, synthesize, select } = await selected()
    const closers = {
      research: () => engine.checkpoint(undefined, { claims: [claim('C7', ['S1'], { importance: 'context' })] }),
      synthesis: () => engine.call(synthesize),
      structure: () => engine.call(select),
    }
    script(engine, { critique: critique(gap) })
    assert.deepEqual([(await draftPrice()).status, callsOf(engine).length], ['needs-revision', 4])
    await engine.restart()
    for (const [other, close] of Object.entries(closers)) if (other !== gap) await close()
    await engine.checkpoint()
    await assert.rejects(draftPrice(), refused('task-phase', new RegExp(`section price showed a ${gap} gap`)))
    assert.match((await engine.book.context({})).task, /gap/)

    await closers[gap]()
    await assert.rejects(engine.checkpoint(undefined, { stage: 'draft' }), refused('task-phase', /call draft again/))
    assert.match((await engine.call({ action: 'complete' })).issues[0], /call draft again/)
    script(engine)
    await draftPrice()
    await engine.checkpoint(undefined, { stage: 'draft' })
    assert.equal((await engine.call({ action: 'complete' })).status, 'completed')
  }
  const unstructured = await draft({ critique: critique('structure') })
  assert.equal((await unstructured.engine.checkpoint('Text.', { stage: 'draft' })).status, 'active')
})

test("a long Artifact is fitted around its section, and the section's contract is never cut", async () => {
  const { engine, draftPrice } = await selected()
  await assert.rejects(engine.call({ action: 'draft', instruction: 'Any.' }), refused('invalid-value', /access, price/))
  const filler = (name, count) =>
    Array.from({ length: count }, (_, index) => `Line ${index} of "${name}" is here.`).join('\n')
  await engine.checkpoint(
    `So [@S1; @S2].\n${filler('before', 2200)}\n\n## Who pays\n\nThe old section.\n\n## Next\n\n${filler('after', 1000)}`,
  )
  script(engine, { 'candidate c': '"Quoted." '.repeat(5000) })
  const { variants } = await draftPrice()
  assert.match(variants.variants[2].detail, /cut off/)
  const prompts = engine.needs('model').map(({ prompt }) => prompt)
  for (const prompt of prompts) {
    assert.ok(prompt.length <= 64_000)
    assert.match(prompt, /Establish the shifted cost[\s\S]*"insightId":"I2"[\s\S]*median wait for popular titles/)
  }
  assert.ok(prompts[0].length > 50_000)
  assert.match(prompts[0], /"linesOmittedBefore":[1-9].*Line 2199 of.*The old section.*Line 0 of/)
  assert.match(prompts[3], new RegExp(`${phrase('a')}\\.","truncated":false.*"truncated":true`))

  for (const letter of 'abcd')
    await engine.call({ action: 'steer', correction: letter.repeat(20_000), keepStructure: true })
  await assert.rejects(draftPrice(), refused('limit-exceeded', /drafting contract/))
})
