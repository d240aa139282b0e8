import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import spec from 'commonmark-spec'
import { layoutProse } from '../index.js'
import { renderers } from './layout-renderers.js'

const read = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url), 'utf8')

async function assertLaws(text) {
  const once = await layoutProse(text)
  const message = `${JSON.stringify(text)} became ${JSON.stringify(once)}`
  for (const [name, render] of Object.entries(renderers))
    assert.equal(render(once), render(text), `${name}: ${message}`)
  assert.equal(await layoutProse(once), once, message)
  return once !== text
}

test('the recorded cases come out as expected', async () => {
  for (const { input, expect } of read('layout.jsonl').trim().split('\n').map(JSON.parse)) {
    assert.equal(await layoutProse(input), expect)
  }
})

test('no CommonMark example renders otherwise, as it is or with sentences in it', async () => {
  assert.equal(spec.tests.length, 652)
  let changed = 0
  for (const { markdown } of spec.tests) {
    const text = markdown.replaceAll('→', '\t')
    await assertLaws(text)
    for (const sentences of ['One. Two', '好。再见']) {
      changed += await assertLaws(text.replaceAll(/foo|bar|aaa/gi, sentences))
    }
  }
  assert.ok(changed > 500, `only ${changed} were laid out`)
})

test('no random document renders otherwise', async () => {
  const pieces = JSON.parse(read('layout-pieces.json'))
  let seed = 1
  const below = (bound) => {
    seed = (seed * 48271) % 2147483647
    return seed % bound
  }
  for (let round = 0; round < 3000; round++) {
    await assertLaws(Array.from({ length: 1 + below(24) }, () => pieces[below(pieces.length)]).join(''))
  }
})

test('the format decides whether Markdown has a meaning', async () => {
  assert.equal(await layoutProse('# One. Two.', { format: 'plain' }), '# One.\nTwo.')
  for (const options of [undefined, null, {}, { format: undefined }, { format: 'markdown' }]) {
    assert.equal(await layoutProse('# One. Two.', options), '# One. Two.')
  }
  assert.equal(await layoutProse(''), '')
})

test('a wrong argument rejects, naming the field and what it accepts', async () => {
  for (const text of [undefined, null, 5, ['a'], Buffer.from('a')]) {
    await assert.rejects(layoutProse(text), /text must be a string/)
  }
  await assert.rejects(layoutProse(), /text must be a string/)
  for (const format of ['html', 5]) {
    await assert.rejects(layoutProse('a', { format }), /options\.format must be "markdown" or "plain"/)
  }
  await assert.rejects(layoutProse('a', { fromat: 'plain' }), /no field "fromat"; it accepts "format"/)
  for (const options of ['plain', [], { format: 1n }]) {
    await assert.rejects(layoutProse('a', options), /options must be an object/)
  }
})

test('a text past the limit is refused', async () => {
  await assert.rejects(layoutProse('a'.repeat(10_000_001)), /limit-exceeded: text has 10000001 .* limit is 10000000/)
})
