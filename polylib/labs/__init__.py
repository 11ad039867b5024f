"""Live figures with controls. Each lab is one file, drawn on one shared canvas."""

from polylib.labs.bias_variance_lab import BiasVarianceLab as bias_variance
from polylib.labs.bowl_slice_lab import BowlSliceLab as bowl_slice
from polylib.labs.descent_lab import DescentLab as descent
from polylib.labs.digits_lab import DigitsLab as digits
from polylib.labs.directions_lab import DirectionsLab as directions
from polylib.labs.drag_points_lab import DragPointsLab as drag_points
from polylib.labs.gradient_lab import GradientLab as gradient
from polylib.labs.line_by_hand_lab import LineByHandLab as line_by_hand
from polylib.labs.quartic_family_lab import QuarticFamilyLab as quartic_family
from polylib.labs.race_lab import RaceLab as race
from polylib.labs.screen_lab import ScreenLab as screen
from polylib.labs.training_lab import TrainingLab as training
from polylib.labs.workbench_lab import WorkbenchLab as workbench

__all__ = [
    "bias_variance",
    "bowl_slice",
    "descent",
    "digits",
    "directions",
    "drag_points",
    "gradient",
    "line_by_hand",
    "quartic_family",
    "race",
    "screen",
    "training",
    "workbench",
]
