// How far this browser has come in each lesson.

const KEY = "communiscope-lessons";
const all = () => JSON.parse(localStorage.getItem(KEY) ?? "{}");

export const furthest = (lesson) => Number(all()[lesson]) || 0;

export function reach(lesson, screen) {
  if (screen > furthest(lesson))
    localStorage.setItem(KEY, JSON.stringify({ ...all(), [lesson]: screen }));
}
