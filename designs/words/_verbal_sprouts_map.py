"""Circles and arrows on paper, where no arrow may cross another."""

import numpy as np

from sim import Picture, Shared, fixed, scratch
from sim.kit.words import Lexicon

NONE = -1


class ArrowMap:
    """A connected drawing, held as the order of the arrows round each circle.

    Corner k of a circle is the gap after its k-th arrow. A new arrow joins two corners of one face,
    and splits it.
    """

    def __init__(self, circles: int, max_arrows: int) -> None:
        self.max_arrows = max_arrows
        self.around = np.full((circles, max_arrows), NONE, np.int8)
        self.degree = np.zeros(circles, np.int8)
        self.points = np.zeros((circles, circles), bool)
        self.drawn = np.zeros((circles * max_arrows // 2, 2), np.int8)
        self.arrows = 0
        self.routes = scratch((max_arrows * max_arrows, 2))

    def may_join(self, tail: int, head: int) -> bool:
        """Whether both circles have room, and share no arrow yet."""
        has_room = max(self.degree[tail], self.degree[head]) < self.max_arrows
        return (
            has_room and tail != head and not (self.points[tail, head] or self.points[head, tail])
        )

    def next_corner(self, circle: int, corner: int) -> tuple[int, int]:
        """The following circle and corner round the same face."""
        other = int(self.around[circle, (corner + 1) % int(self.degree[circle])])
        corner = 0
        while self.around[other, corner] != circle:
            corner += 1
        return other, corner

    def find_routes(self, tail: int, head: int) -> int:
        """Fill `routes` with the pairs of corners that an arrow could join, and get how many."""
        count = 0
        if self.degree[tail] == 0 or self.degree[head] == 0:
            for corner in range(max(int(self.degree[tail]) + int(self.degree[head]), 1)):
                self.routes[count, 0] = self.routes[count, 1] = corner
                count += 1
            return count
        for first in range(self.degree[tail]):
            circle, corner = self.next_corner(tail, first)
            while circle != tail or corner != first:
                if circle == head:
                    self.routes[count, 0], self.routes[count, 1] = first, corner
                    count += 1
                circle, corner = self.next_corner(circle, corner)
        return count

    def draw(self, tail: int, head: int, route: int) -> None:
        """Draw an arrow by one of the routes just found."""
        self.attach(tail, head, int(self.routes[route, 0]))
        self.attach(head, tail, int(self.routes[route, 1]))
        self.points[tail, head] = True
        self.drawn[self.arrows, 0], self.drawn[self.arrows, 1] = tail, head
        self.arrows += 1

    def attach(self, circle: int, other: int, corner: int) -> None:
        place = min(corner + 1, int(self.degree[circle]))
        for later in range(int(self.degree[circle]), place, -1):
            self.around[circle, later] = self.around[circle, later - 1]
        self.around[circle, place] = other
        self.degree[circle] += 1

    def erase(self, keep: int) -> None:
        """Take back all but the first few arrows."""
        while self.arrows > keep:
            self.arrows -= 1
            tail, head = int(self.drawn[self.arrows, 0]), int(self.drawn[self.arrows, 1])
            self.drawn[self.arrows, 0] = self.drawn[self.arrows, 1] = 0
            self.points[tail, head] = False
            self.detach(tail, head)
            self.detach(head, tail)

    def detach(self, circle: int, other: int) -> None:
        kept = 0
        for place in range(self.degree[circle]):
            if self.around[circle, place] != other:
                self.around[circle, kept] = self.around[circle, place]
                kept += 1
        self.around[circle, kept] = NONE
        self.degree[circle] = kept

    def faces(self) -> list[list[int]]:
        """For people: the circles round each face."""
        corners = [(c, k) for c, degree in enumerate(self.degree.tolist()) for k in range(degree)]
        faces: list[list[int]] = []
        while corners:
            corner = corners[0]
            faces.append([])
            while corner in corners:
                corners.remove(corner)
                faces[-1].append(corner[0])
                corner = self.next_corner(*corner)
        return faces

    def layout(self) -> dict[int, complex]:
        """For people: places for the circles at which straight arrows never cross.

        This is Tutte's drawing, once each face is cut into triangles by a ring of hidden points.
        """
        faces = sorted(self.faces(), key=len, reverse=True)
        circles = np.flatnonzero(self.degree).tolist()
        hub, links = len(self.degree), self.drawn[: self.arrows].tolist()
        rim = hub + 1 + np.arange(len(faces[0]))
        for face in faces:
            for at, circle in enumerate(face):
                ring, following = hub + 1 + at, hub + 1 + (at + 1) % len(face)
                links += [[ring, circle], [following, circle], [ring, following], [ring, hub]]
            hub += len(face) + 1
        pulls = np.zeros((hub, hub))
        for one, other in links:
            pulls[one, other] = pulls[other, one] = -1
        np.fill_diagonal(pulls, np.maximum(-pulls.sum(axis=1), 1))
        pulls[rim], pinned = np.eye(hub)[rim], np.zeros(hub, complex)
        pinned[rim] = np.exp(2j * np.pi * np.arange(len(rim)) / len(rim))
        places = np.linalg.solve(pulls, pinned)[circles]
        gaps = np.abs(places[:, None] - places)[np.triu_indices(len(circles), 1)]
        return dict(zip(circles, (places * min(1.5 / gaps.min(), 15)).tolist()))

    def picture(self, labels: list[str]) -> Picture:
        picture, places = Picture(), self.layout()
        for tail, head in self.drawn[: self.arrows].tolist():
            span = places[head] - places[tail]
            ends = places[tail], places[head] - span * min(0.4 / abs(span), 0.4)
            picture.line(*((end.real, end.imag) for end in ends), arrow=True)
        for circle, place in places.items():
            picture.dot(place.real, place.imag, labels[circle], "grey")
        return picture


class Sieve(Shared):
    """Quickly rules out most of some words, which have two letters or more."""

    def __init__(self, lexicon: Lexicon, words: np.ndarray) -> None:
        self.words, self.masks = fixed(words), fixed(lexicon.mask[words])
        steps = lexicon.spelling[:-1].astype(np.int64) * lexicon.letters + lexicon.spelling[1:]
        self.first_step = fixed(steps[lexicon.start[words]])
        self.last_step = fixed(steps[lexicon.start[words + 1] - 2])

    def likely(self, present: int, new_letter: int, may_step: np.ndarray) -> np.ndarray:
        """Those made of old letters and one new one, whose first and last steps may be taken."""
        if new_letter == NONE:
            missing = self.masks & ~present
            spelled = (missing != 0) & (missing & (missing - 1) == 0)
        else:
            spelled = self.masks & (~present | 1 << new_letter) == 1 << new_letter
        ends = may_step[self.first_step[spelled]] & may_step[self.last_step[spelled]]
        return self.words[spelled][ends]


def pick(seed: int, step: int, options: int) -> int:
    """An arbitrary choice that is the same whenever it is asked for again."""
    number = (seed * 7919 + step * 104_729) % 1_000_003
    return number * number % 1_000_003 % options
