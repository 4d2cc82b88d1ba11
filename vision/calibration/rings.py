"""Finds the closed edges that run round a point: a tray shows several, one inside the next.

The picture is unrolled about the point, to angle by log radius. A closed edge is then a path from
top to bottom, and dynamic programming finds the best one whatever its shape, across any gaps.
"""

import cv2
import numpy as np

from vision.types import Array, Image

RAYS = 180
STEP = 0.009  # of log radius, between samples on a ray
SLOPES = np.arange(-10, 11)  # samples that a ring may move between rays: enough for a long tray's corner
NEAREST = 0.16  # of the picture's short side: smaller rings are stains and coasters
GAP_PX = 4.0  # edges closer than this are one edge
BORDER = 0.45  # the picture's edge stands in for a tray's, but any real edge is better
SEEN = 0.4  # evidence at which an edge counts as seen
SUPPORTED = 0.72  # the share of a ring that must be seen; wood grain gives only two sides of one
FORBIDDEN = -1e3

ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
DIRECTIONS = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)


class Edges:
    """How much of an edge there is at each place, in each direction, from 0 to 1."""

    def __init__(self, image: Image) -> None:
        # In logarithms an edge is as strong in the shade as under the lamp.
        light = image.astype(np.float32)
        logs = np.log(cv2.GaussianBlur(light, (0, 0), 0.9) + 0.15 * float(light.mean()) + 2)
        dx = cv2.Sobel(logs, cv2.CV_32F, 1, 0, scale=1 / 8)
        dy = cv2.Sobel(logs, cv2.CV_32F, 0, 1, scale=1 / 8)
        self._tensor = np.stack([(a * b).mean(axis=2) for a, b in ((dx, dx), (dx, dy), (dy, dy))], axis=2)
        texture = float(np.sqrt(np.median(self._tensor[..., 0] + self._tensor[..., 2])))
        self._half = max(0.012, 2 * texture)
        self.height, self.width = image.shape[:2]

    def across(self, points: Array, normal: Array) -> Array:
        """The evidence at `points` (A x B x 2) of an edge whose normal is at the angle `normal`."""
        sampled = cv2.remap(self._tensor, points.astype(np.float32), None, cv2.INTER_LINEAR)
        xx, xy, yy = sampled[..., 0], sampled[..., 1], sampled[..., 2]
        cos, sin = np.cos(normal).astype(np.float32), np.sin(normal).astype(np.float32)
        crossing = np.maximum(xx * cos * cos + 2 * xy * cos * sin + yy * sin * sin, 0)
        strength = np.maximum(np.sqrt(crossing) - 1.5 * np.sqrt(np.maximum(xx + yy - crossing, 0)), 0)
        evidence: Array = strength / (strength + self._half)
        return evidence

    def on_border(self, points: Array) -> Array:
        x, y = points[..., 0], points[..., 1]
        touching: Array = (np.minimum(x, self.width - 1 - x) < 3) | (np.minimum(y, self.height - 1 - y) < 3)
        return touching


class Rings:
    """The closed, convex edges about `centre`. A ring is its radius on each ray."""

    def __init__(self, edges: Edges, centre: Array) -> None:
        self._edges, self._centre = edges, centre
        room = np.where(DIRECTIONS > 0, np.array([edges.width, edges.height]) - 1 - centre, centre)
        self.reach: Array = (room / np.maximum(np.abs(DIRECTIONS), 1e-9)).min(axis=1)
        nearest = NEAREST * min(edges.width, edges.height)
        self._radii = np.exp(np.arange(np.log(nearest), np.log(self.reach.max()) + STEP, STEP))
        points = centre + DIRECTIONS[:, None] * self._radii[:, None]
        normals = ANGLES - np.arctan(SLOPES * STEP * RAYS / (2 * np.pi))[:, None]
        self._evidence = edges.across(points, normals[..., None])  # slope x ray x radius
        self._evidence[:, edges.on_border(points)] = BORDER

    def points(self, ring: Array) -> Array:
        polygon: Array = self._centre + DIRECTIONS * ring[:, None]
        return polygon

    def cut_off(self, ring: Array) -> float:
        """The share of the ring that is the edge of the picture."""
        return float(self._edges.on_border(self.points(ring)).mean())

    def support(self, ring: Array) -> float:
        """The share of the ring's length, within the picture, along which an edge shows."""
        points = self.points(ring)
        along = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        normals = np.arctan2(-along[:, 0], along[:, 1])
        nearby = np.stack([self.points(ring + offset) for offset in (-3, -2, -1, 0, 1)])
        seen = self._edges.across(nearby, normals).max(axis=0) > SEEN
        lengths = np.linalg.norm(along, axis=1) * ~self._edges.on_border(points)
        return float(lengths[seen].sum() / lengths.sum())

    def all(self) -> list[Array]:
        """Every ring, innermost first."""
        return self._between(np.zeros(RAYS), self.reach + GAP_PX)

    def _between(self, inner: Array, outer: Array) -> list[Array]:
        # Where the picture cuts a tray off, its rings all share the picture's edge.
        low = np.minimum(inner + GAP_PX, self.reach - GAP_PX)
        high = np.where(outer > self.reach - GAP_PX, self.reach, outer - GAP_PX)
        allowed = (self._radii >= low[:, None]) & (self._radii <= high[:, None])
        if not allowed.any(axis=1).all():
            return []
        path = self._best_path(allowed)
        ring = self._convex(path)
        if self.cut_off(ring) > 0.65 or self.support(ring) < SUPPORTED:
            return []
        return [*self._between(inner, path), ring, *self._between(np.maximum(ring, path), outer)]

    def _best_path(self, allowed: Array) -> Array:
        count = len(self._radii)
        sources = np.clip(np.arange(count) - SLOPES[:, None], 0, count - 1)
        gains = np.where(allowed, self._evidence, FORBIDDEN)
        total, came_from = np.zeros(count), []
        for ray in range(2 * RAYS):  # twice round, so that the middle lap meets itself
            options = total[sources] + gains[:, ray % RAYS]
            came_from.append(sources[options.argmax(axis=0), np.arange(count)])
            total = options.max(axis=0)
        place, path = int(total.argmax()), np.zeros(RAYS)
        for ray in range(2 * RAYS - 1, RAYS // 2 - 1, -1):
            path[ray % RAYS] = self._radii[place]
            place = came_from[ray][place]
        return path

    def _convex(self, path: Array) -> Array:
        corners = cv2.convexHull((self.points(path) - self._centre).astype(np.float32)).reshape(-1, 2)
        sides = np.roll(corners, -1, axis=0) - corners
        normals = np.stack([sides[:, 1], -sides[:, 0]], axis=1)
        nearness = DIRECTIONS @ (normals / (normals * corners).sum(axis=1, keepdims=True)).T
        ring: Array = 1 / nearness.max(axis=1)
        return ring
