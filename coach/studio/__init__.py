"""Attendance and safe overbooking, demand, and recommendations: tables in, tables out."""

from coach.studio.hindsight import Backtest, backtest
from coach.studio.limits import Attendance, attendance
from coach.studio.reading import read_studio, studio_from
from coach.studio.selling import Demand, demand
from coach.studio.simulation import simulated_cinema, simulated_gym
from coach.studio.suggestions import recommend
from coach.studio.tables import Studio

__all__ = [
    "Attendance",
    "Backtest",
    "Demand",
    "Studio",
    "attendance",
    "backtest",
    "demand",
    "read_studio",
    "recommend",
    "simulated_cinema",
    "simulated_gym",
    "studio_from",
]
