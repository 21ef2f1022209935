export function startPresenting() {}
