# `make image` builds the programs and passes their folder as the context.
FROM scratch
ARG TARGETARCH
COPY linux_${TARGETARCH}/ /bin/
ENV PATH=/bin
USER 65532:65532
CMD ["bookend", "--help"]
