# `dsh plugin add` applies this patch to every mode. It is empty, so that Raven appears only in Raven mode.
[]
