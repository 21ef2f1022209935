// Taking results away.

export function startExporting(_explorer) {}
