/** The name in `?name=`, or else one that this tab keeps. Each name has its own character. */
export function playerName() {
  const name =
    new URLSearchParams(location.search).get("name") ||
    sessionStorage.getItem("name") ||
    `Guest ${100 + Math.floor(Math.random() * 900)}`;
  sessionStorage.setItem("name", name);
  return name;
}

// An avatar turns with its player's camera. Only the head should nod.
window.AFRAME.registerComponent("upright", {
  tick() {
    this.el.object3D.rotation.x = -this.el.object3D.parent.rotation.x;
  },
});
