import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { htmlToText, matchExcerpts } from '../index.js'
import { judge } from './evidence-support.js'

const cases = readFileSync(new URL('cases/excerpts.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

for (const { kind, content, excerpt, truncated, expect } of cases) {
  test(`${JSON.stringify(excerpt)} is ${expect} in ${JSON.stringify(content)}`, async () => {
    assert.equal((await judge(kind, content, excerpt, truncated)).status, expect)
  })
}

const note = { kind: 'text', content: 'One two.', excerpts: ['two'] }

test('a wrong argument rejects and names its field', async () => {
  const large = { ...note, content: 'One two. '.repeat(150_000) }
  for (const [call, message] of [
    [() => htmlToText(5), /html must be a string/],
    [() => htmlToText('a', {}), /signal must be an AbortSignal/],
    [() => htmlToText('a'.repeat(20_000_001)), /limit-exceeded: html/],
    [() => matchExcerpts('a'), /documents must be an array/],
    [() => matchExcerpts([note, null]), /documents\[1\] must be an object/],
    [() => matchExcerpts([large, large, { ...note, kind: 'pdf' }]), /documents\[2\]\.kind must be "html"/],
    [() => matchExcerpts([{ ...note, content: 1 }]), /documents\[0\]\.content must be a string/],
    [() => matchExcerpts([{ ...note, truncated: 'yes' }]), /truncated must be true or false/],
    [() => matchExcerpts([{ ...note, excerpts: ['a', 1] }]), /excerpts\[1\] must be a string/],
    [() => matchExcerpts([{ ...note, excerpts: ['a'.repeat(20_001)] }]), /limit-exceeded: .*excerpts\[0\]/],
    [() => matchExcerpts([{ ...note, excerpts: Array(257).fill('a') }]), /more than 256 excerpts/],
  ]) {
    await assert.rejects(call(), message)
  }
})

test('a document past the limit fails no other, and verdicts keep their order', async () => {
  const verdicts = await matchExcerpts([
    note,
    { ...note, content: 'a'.repeat(20_000_001) },
    { ...note, excerpts: [] },
    note,
  ])
  assert.deepEqual(
    verdicts.map((list) => list.map(({ status, reason }) => reason ?? status)),
    [['found'], ['too-large'], [], ['found']],
  )
})

test('lone surrogates and NUL keep every offset', async () => {
  const [[verdict]] = await matchExcerpts([{ ...note, content: '\ud800 \0 😀 one two', excerpts: ['one two'] }])
  assert.deepEqual([verdict.start, verdict.end], [7, 14])
})

test('an abort, before or during the work, rejects with its reason and leaves no listener', async () => {
  const slow = { kind: 'text', content: 'ab '.repeat(300_000), excerpts: Array(256).fill('ab ab a') }
  for (const reason of [new Error('stop'), 'a string', { code: 7 }]) {
    const isReason = (error) => error === reason
    await assert.rejects(htmlToText('a', AbortSignal.abort(reason)), isReason)
    await assert.rejects(matchExcerpts([note], AbortSignal.abort(reason)), isReason)
    const controller = new AbortController()
    const running = matchExcerpts([slow, slow], controller.signal)
    setTimeout(() => controller.abort(reason), 10)
    await assert.rejects(running, isReason)
    while (getEventListeners(controller.signal, 'abort').length > 0) await new Promise(setImmediate)
  }
  const { signal } = new AbortController()
  await matchExcerpts([note, note], signal)
  assert.equal(getEventListeners(signal, 'abort').length, 0)
})
