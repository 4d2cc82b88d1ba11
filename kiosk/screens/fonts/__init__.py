"""The bundled fonts, and the system's for other scripts: `lookup` finds them and `runs` shares text out."""

from kiosk.screens.fonts.runs import why_not_drawn

__all__ = ["why_not_drawn"]
