# `course` with confinement, for Mac and Windows: see docs/platforms.md.
FROM python:3.15-slim-bookworm
RUN apt-get update -q && apt-get install -q -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

# Without Landlock, student code runs as another user, and only root may enter /private.
RUN mkdir -m 700 /private
COPY . /private/checkout
RUN python -m pip install --no-cache-dir -c /private/checkout/constraints.txt /private/checkout \
    && chmod 700 /usr/local/lib/python3.15/site-packages/course_utils/template \
    && python -c "import matplotlib.pyplot"

ENV COURSE_THROWAWAY_CONTAINER=1
WORKDIR /private/course
# /dev/shm is made anew for each container, so this cannot be done beforehand.
ENTRYPOINT ["sh", "-c", "chmod -f o-w /tmp /var/tmp /dev/shm /dev/mqueue /run/lock; exec course \"$@\"", "course"]
