// A custom enemy: world.addEnemy({ behaviour: coward, position }). Noticing, patrol and giving up are done for it.

/** Runs from its target to the nearest ground that is safely far away on its own side. */
export function coward(enemy, target) {
  if (!enemy.isRepathDue()) return;
  const { agent, position, settings } = enemy;
  const danger = target.position;
  const safe = settings.detectionRange * 1.2;
  const isOwnSide = (spot) => Math.sign(spot.x - danger.x) * (position.x - danger.x) >= 0;
  enemy.spot = agent.findStandingSpot(danger, safe, safe * 2, isOwnSide);
  if (enemy.spot) agent.setDestination(enemy.spot);
  else enemy.faceTarget();
  // Cornered for too long, it gives up and goes back to its patrol.
  enemy.setTargetReachable(enemy.spot !== undefined);
}
