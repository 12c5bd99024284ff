/* A program that does nothing, with which the launcher checks the options for a kernel. */
int main(void)
{
    return 0;
}
