"""Builds the static site: python3 run.py site FOLDER"""
