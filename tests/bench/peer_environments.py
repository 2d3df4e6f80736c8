"""Two built-in environments once more, for the peers. engine/envs/dynamics describes them."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete


class TMaze(gymnasium.Env):
    observation_space = Box(-1, 1, (2,))
    action_space = Discrete(2)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed, options=options)
        self.right, self.left_to_go = bool(self.np_random.integers(2)), self.np_random.integers(8, 16)
        return np.float32([1 if self.right else -1, 0]), {}

    def step(self, action):
        self.left_to_go -= 1
        ended = bool(self.left_to_go < 0)
        reward = (1.0 if bool(action) == self.right else -1.0) if ended else 0.0
        return np.float32([0, self.left_to_go <= 0]), reward, ended, False, {}


class Breakout(gymnasium.Env):
    """SheepRL takes at most three channels, so the bricks share the paddle's, whose row they never enter."""

    observation_space = Box(0, 255, (10, 10, 3), np.uint8)
    action_space = Discrete(3)

    def __init__(self, render_mode=None):
        self.metadata = {"render_modes": [render_mode]}

    def reset(self, seed=None, options=None):
        super().reset(seed=seed, options=options)
        self.x, self.y, self.paddle = int(self.np_random.integers(10)), 4, 5
        self.dx, self.dy = int(self.np_random.choice([-1, 1])), 1
        self.bricks = np.zeros((10, 10), bool)
        self.bricks[1:4] = True
        return self.see(), {}

    def see(self):
        picture = np.zeros((10, 10, 3), np.uint8)
        picture[9, self.paddle, 0] = picture[self.y, self.x, 1] = 255
        picture[min(max(self.y - self.dy, 0), 9), min(max(self.x - self.dx, 0), 9), 2] = 255
        picture[self.bricks, 0] = 255
        return picture

    def step(self, action):
        self.paddle = min(max(self.paddle + (0, -1, 1)[int(action)], 0), 9)
        x, y = min(max(self.x + self.dx, 0), 9), self.y + self.dy
        brick = y >= 0 and bool(self.bricks[y, x])
        caught = y == 9 and self.paddle in (self.x, x)
        if x == self.x or (caught and self.paddle != self.x):
            self.dx = -self.dx
        self.x = x
        if y < 0 or brick or caught:
            self.dy = -self.dy
        else:
            self.y = y
        if brick:
            self.bricks[y, x] = False
        if caught and not self.bricks.any():
            self.bricks[1:4] = True
        return self.see(), float(brick), self.y == 9, False, {}


gymnasium.register("TMaze-v1", TMaze)
gymnasium.register("Breakout-v1", Breakout, max_episode_steps=1000)
