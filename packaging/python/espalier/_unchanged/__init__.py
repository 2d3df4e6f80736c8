"""Runs a script that has no line for Espalier: learns its settings, and lets a framework's driver take its loop.

A script whose loop no driver can take is only recorded.
"""
