"""While a question lies over the play screen, the panel and the tools below it still work."""

import pygame

from znutar.window.app import Scene


def pass_down(question: Scene, event: pygame.Event) -> bool:
    """Whether `event` was for a control of the scene below, which has then had it."""
    app = question.app
    below = app.scenes[-2]
    below.ui.mouse = question.ui.mouse
    if event.type == pygame.KEYDOWN:
        event = pygame.Event(event.type, key=pygame.K_m, mod=0) if event.key == pygame.K_ESCAPE else event
        wanted = _has_hotkey(below, event.key) and not _has_hotkey(question, event.key)
    else:
        points = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
        wanted = points and bool(below.ui.under_mouse()) and not question.ui.under_mouse()
    if not wanted:
        return False
    # A menu may settle the question, so it must not wait under one. The play screen asks again if need be.
    app.pop()
    try:
        below.ui.handle(event)
    finally:
        if app.scene is below:
            app.push(question)
    return True


def _has_hotkey(scene: Scene, key: int) -> bool:
    return any(control.hotkey == key for control in scene.ui.controls.values())
