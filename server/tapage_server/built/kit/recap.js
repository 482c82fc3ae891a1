export const { badge, best, classes, clock, h, icon, listed, mostFrequent, translator } = window.tapage ?? location.reload();
